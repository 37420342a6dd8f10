#include "workflow/reviewed.h"

#include "workflow/analyze.h"
#include "workflow/library.h"

namespace uproar {
namespace {

bool isChosen(const ReviewItem& item, const MomentRequest& request, bool hasKept)
{
    using Choice = MomentRequest::Choice;
    const std::string tags = ", " + foldedName(item.tags) + ", ";
    if (item.isUndecidedCandidate())
        return false;
    if (!request.tag.empty() && !tags.contains(", " + foldedName(request.tag) + ", "))
        return false;
    if (request.choice == Choice::all || item.decision == Decision::kept)
        return true;
    return item.decision == Decision::open && isAmongBest(item, request.count)
        && (request.choice == Choice::best || (request.choice == Choice::usual && !hasKept));
}

} // namespace

Result<Reviewed> readReviewed(const Workspace& workspace, const Recording& recording, const MomentRequest& request,
                              const Job& job)
{
    UPROAR_TRY(analysis, analyze(workspace, recording, job));
    UPROAR_TRY(verdicts, workspace.project.verdicts(recording.id));
    UPROAR_TRY(quoteSelector,
               loadQuoteSelector(workspace.project, recording,
                                 request.namesViewers ? ViewerNames::included : ViewerNames::redacted));
    UPROAR_TRY(airings, airingsOf(workspace.project, {&recording, 1}));
    const Airing& airing = airings[recording.id];
    const std::vector<ReviewItem> items = reviewOf(recording.id, analysis.moments, verdicts, analysis.candidates);
    Reviewed reviewed{recording,
                      {recording.name, airing.channel, airing.start, recording.duration(), recording.video.files()},
                      std::move(analysis),
                      std::move(quoteSelector),
                      static_cast<int>(std::ranges::count(items, Decision::kept, &ReviewItem::decision))};
    for (const ReviewItem& item : items) {
        reviewed.reactions
            += item.rank > 0 && item.moment.kind == MomentKind::reaction && item.decision != Decision::rejected ? 1 : 0;
        // Bullets are there to show the chat's answer, which comes late.
        const MediaTime end = request.burnsBullets && !item.isTrimmed
            ? std::max(item.moment.span.end, item.moment.eruption.end)
            : item.moment.span.end;
        const TimeSpan span{std::max(item.moment.span.begin - request.before, MediaTime{}),
                            std::min(end + request.after, recording.duration())};
        if (!isChosen(item, request, reviewed.kept > 0) || span.length() <= MediaTime{})
            continue;
        QuotedMoment& chosen
            = reviewed.chosen.moments.emplace_back(item, reviewed.quoteSelector.selectQuotes(item.moment, 5));
        chosen.moment.span = span;
    }
    std::ranges::sort(reviewed.chosen.moments, {}, [](const ReviewItem& item) { return item.moment.span; });
    return reviewed;
}

} // namespace uproar
