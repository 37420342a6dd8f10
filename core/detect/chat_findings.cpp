#include "detect/chat_findings.h"

#include <cmath>
#include <map>

namespace uproar {

using namespace std::chrono_literals;

namespace {

constexpr int fewestSenders = 4;

bool followsRaid(const Chat& chat, TimeSpan eruption)
{
    const auto first = std::ranges::lower_bound(chat.events, eruption.begin - 90s, {}, &Event::time);
    const auto last = std::ranges::lower_bound(chat.events, eruption.end, {}, &Event::time);
    return std::any_of(first, last, [](const Event& event) { return event.kind == EventKind::raid; });
}

std::string_view clauseFor(MomentKind kind, Feeling feeling)
{
    constexpr std::array kinds{"",
                               "",
                               translatable("just after a raid"),
                               translatable("answering a poll"),
                               translatable("hellos or goodbyes"),
                               translatable("one phrase repeated by many")};
    constexpr std::array feelings{"",
                                  translatable("much laughter"),
                                  translatable("much cheering"),
                                  translatable("much surprise"),
                                  translatable("much affection"),
                                  translatable("much dismay"),
                                  translatable("many greetings"),
                                  translatable("much applause")};
    return kind == MomentKind::reaction ? feelings[std::to_underlying(feeling)] : kinds[std::to_underlying(kind)];
}

/// Returns each comment from time 0 on, with its exclusion.
auto zipExclusions(const Chat& chat, const Audience& audience)
{
    return std::views::zip(commentsIn(chat.comments, {{}, MediaTime::max()}), audience.exclusions);
}

/// A giveaway's phrase is also used now and then between the draws. Returns whether it makes a third of the comments
/// around the one at `index`.
bool isInGiveaway(std::span<const Exclusion> exclusions, std::ptrdiff_t index)
{
    constexpr std::ptrdiff_t radius = 15;
    const std::span around(exclusions.begin() + std::max<std::ptrdiff_t>(index - radius, 0),
                           exclusions.begin() + std::min(index + radius + 1, std::ssize(exclusions)));
    return 3 * std::ranges::count(around, Exclusion::giveaway) >= std::ssize(around);
}

/// Joins the comments of each reason across pauses of up to 30 s, and leaves out spans with only a few.
std::vector<ExcludedSpan> findExcludedSpans(const Chat& chat, const Audience& audience)
{
    constexpr int minCommentCount = 5;
    std::vector<ExcludedSpan> spans;
    std::map<Exclusion, std::size_t> lastSpanIndexes;
    for (const auto& [index, pair] : std::views::enumerate(zipExclusions(chat, audience))) {
        const auto& [comment, reason] = pair;
        const std::chrono::seconds second(secondOf(comment.time));
        if (reason == Exclusion::none || second.count() >= audience.seconds()
            || (reason == Exclusion::giveaway && !isInGiveaway(audience.exclusions, index)))
            continue;
        if (const auto last = lastSpanIndexes.find(reason);
            last == lastSpanIndexes.end() || second - spans[last->second].span.end > 30s) {
            lastSpanIndexes[reason] = spans.size();
            spans.push_back({{second, second}, reason});
        }
        ExcludedSpan& excluded = spans[lastSpanIndexes[reason]];
        excluded.span.end = second + 1s;
        ++excluded.commentCount;
    }
    std::erase_if(spans, [](const ExcludedSpan& excluded) { return excluded.commentCount < minCommentCount; });
    return spans;
}

/// RE_A stays raised for as long as the withdrawn comments are in the model's history.
Curve computeGenuineFraction(const Audience& audience)
{
    constexpr int historySeconds = 20;
    Curve genuine(audience.weight.size(), 1);
    if (std::ranges::none_of(audience.withdrawnWeight, [](float weight) { return weight > 0; }))
        return genuine;
    const Curve kept = smoothed(audience.weight, 3, 3);
    const Curve withdrawn = smoothed(audience.withdrawnWeight, 3, 3);
    for (int second = 0; second < audience.seconds(); ++second) {
        const float fraction = withdrawn[second] > 0 ? kept[second] / (kept[second] + withdrawn[second]) : 1;
        for (float& value : genuine | std::views::drop(second) | std::views::take(fraction < 1 ? historySeconds : 0))
            value = std::min(value, fraction);
    }
    return genuine;
}

/// A giveaway is listed as a moment of its own kind, and so is a raid whose message looked like a bot wave.
std::optional<Moment> describeExcludedSpan(const Chat& chat, const Audience& audience, const ExcludedSpan& excluded)
{
    constexpr int minCommentCount = 12;
    const bool isGiveaway = excluded.reason == Exclusion::giveaway;
    const bool isRaid = excluded.reason == Exclusion::botWave && followsRaid(chat, excluded.span);
    if ((!isGiveaway && !isRaid) || excluded.commentCount < minCommentCount)
        return std::nullopt;
    const TimeSpan before{std::max<MediaTime>(excluded.span.begin - 3min, {}), excluded.span.begin};
    const TimeSpan after{excluded.span.end,
                         std::min<MediaTime>(excluded.span.end + 3min, std::chrono::seconds(audience.seconds()))};
    const auto countComments
        = [&](TimeSpan span) { return static_cast<double>(commentsIn(chat.comments, span).size()); };
    const double baselineRate
        = (countComments(before) + countComments(after) + 1) / toSeconds(before.length() + after.length() + 1s);
    const double expectedCount = baselineRate * toSeconds(excluded.span.length());
    const double count = countComments(excluded.span);
    if (count < expectedCount + std::max(0.25 * expectedCount, 6 * std::sqrt(expectedCount))) // no rise beyond chance
        return std::nullopt;
    const auto rateRatio = static_cast<float>(count / expectedCount);
    return momentOf(chat, {excluded.span, rateRatio}, readContent(chat, audience, excluded.span, excluded.reason),
                    isGiveaway);
}

} // namespace

Content readContent(const Chat& chat, const Audience& audience, TimeSpan span, Exclusion reason)
{
    const std::size_t skippedCount = commentsIn(chat.comments, {{}, span.begin}).size();
    std::vector<Comment> comments;
    for (const auto& [comment, exclusion] : zipExclusions(chat, audience) | std::views::drop(skippedCount)
             | std::views::take(commentsIn(chat.comments, span).size())) {
        if (exclusion == reason)
            comments.push_back(comment);
    }
    return contentOf(comments);
}

MomentKind kindOf(const Chat& chat, TimeSpan eruption, const Content& content, bool isGiveaway)
{
    // By time or by comments: a chat may trickle on long after its stream has ended.
    const auto isMarginal = [&](TimeSpan outside) {
        return outside.length() < 10min || 20 * commentsIn(chat.comments, outside).size() < chat.comments.size();
    };
    if (content.greetingShare >= 0.25F && (isMarginal({{}, eruption.begin}) || isMarginal({eruption.end, chat.end()})))
        return MomentKind::greeting;
    if (content.choiceShare >= 0.5F)
        return MomentKind::poll;
    if (isGiveaway)
        return MomentKind::giveaway;
    return followsRaid(chat, eruption) ? MomentKind::raid : MomentKind::reaction;
}

std::vector<Message> buildReason(float rateRatio, MomentKind kind, Feeling feeling)
{
    std::vector reason{message("chat %1x its usual rate", double{rateRatio})};
    if (const std::string_view clause = clauseFor(kind, feeling); !clause.empty())
        reason.push_back(message(clause));
    return reason;
}

std::optional<Moment> momentOf(const Chat& chat, const Eruption& eruption, const Content& content, bool isGiveaway)
{
    if (content.senders < fewestSenders)
        return std::nullopt;
    const MomentKind kind = kindOf(chat, eruption.span, content, isGiveaway);
    return Moment{.eruption = eruption.span,
                  .kind = kind,
                  .reason = buildReason(eruption.timesUsual, kind, content.feeling),
                  .typicalComment = content.typicalComment};
}

ChatFindings examineChat(const Chat& chat, const Audience& audience)
{
    ChatFindings findings{.excludedSpans = findExcludedSpans(chat, audience),
                          .genuine = computeGenuineFraction(audience)};
    const Eruptions eruptions = findEruptions(audience);
    const auto describe = [&](const Eruption& eruption) {
        return momentOf(chat, eruption, readContent(chat, audience, eruption.span));
    };
    for (const Eruption& eruption : eruptions.significant) {
        if (std::optional<Moment> moment = describe(eruption))
            findings.moments.push_back(std::move(*moment));
    }
    for (const ExcludedSpan& excluded : findings.excludedSpans) {
        if (std::optional<Moment> moment = describeExcludedSpan(chat, audience, excluded))
            findings.moments.push_back(std::move(*moment));
    }
    std::ranges::stable_sort(findings.moments, {}, &Moment::eruption);
    for (const Eruption& eruption : eruptions.probable) {
        if (std::optional<Moment> moment = describe(eruption); moment && moment->kind == MomentKind::reaction)
            findings.probableReactions.push_back(std::move(*moment));
    }
    return findings;
}

} // namespace uproar
