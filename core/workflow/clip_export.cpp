#include "media/clips.h"
#include "render/bullet_burner.h"
#include "workflow/pictures.h"
#include "workflow/reviewed.h"
#include "workflow/sources.h"

#include <format>

namespace uproar {
namespace {

/// It keeps its end, where the date usually is.
std::string shortNameOf(const Recording& recording)
{
    std::u32string name = QString::fromStdString(recording.name).toStdU32String();
    if (name.size() > 44)
        name.replace(21, name.size() - 43, U"…");
    return oneLine(QString::fromStdU32String(name).toStdString(), 44);
}

} // namespace

Result<> ClipExport::add(const Reviewed& reviewed, const Job& job)
{
    const Recording& recording = reviewed.recording;
    const auto pictured = std::ranges::count_if(
        reviewed.chosen.moments, [&](const ReviewItem& item) { return item.moment.span.begin < recording.video.end; });
    if (const auto left = std::ssize(reviewed.chosen.moments) - pictured; left > 0)
        m_exported.warnings.push_back(
            message("Moments of \"%1\" that have no video, and so no clip: %2", recording.name, left));
    if (pictured == 0)
        return {};
    UPROAR_TRY(video, playablePath(recording.video, m_workspace.cache, job));
    UPROAR_TRY(ending, m_request.copies ? endingForCopyOf(video) : ".mp4");
    for (const QuotedMoment& item : reviewed.chosen.moments | std::views::take(pictured)) {
        TimeSpan span = item.moment.span;
        m_exported.clips.push_back({.recording = recording.name, .wanted = span});
        UPROAR_TRY(begin, m_request.copies ? keyFrameBefore(video, span.begin, job) : span.begin);
        span = {begin, std::min(span.end, recording.video.end)};
        const std::chrono::hh_mm_ss time(std::chrono::round<std::chrono::milliseconds>(std::max(begin, MediaTime{})));
        Planned& planned
            = m_planned.emplace_back(video, span,
                                     std::format("{} {:02}h{:02}m{:02}.{:03}s {}{}", shortNameOf(recording),
                                                 time.hours().count(), time.minutes().count(), time.seconds().count(),
                                                 time.subseconds().count(), oneLine(item.title(), 24), ending));
        if (m_request.burnsBullets)
            planned.comments = reviewed.quoteSelector.selectBullets({begin - BulletLayout::crossingTime, span.end},
                                                                    item.moment.kind);
    }
    return {};
}

Result<> ClipExport::write(const Outputs& outputs, const Job& job)
{
    if (m_planned.empty())
        return failure("There is no moment with video to cut for %1", m_request.output);
    std::vector<Cut> cuts;
    std::vector<std::string> names;
    for (Planned& planned : m_planned) {
        names.push_back(planned.name);
        Cut& cut = cuts.emplace_back(planned.video, planned.span);
        if (m_request.burnsBullets)
            cut.paint = [burner = std::make_shared<BulletBurner>(std::move(planned.comments))](
                            const RgbPicture& picture, MediaTime time) {
                QImage frame = imageOver(picture);
                burner->paint(frame, time);
            };
    }
    const bool isReel = m_request.format == MomentFormat::reel;
    UPROAR_TRY(paths, isReel ? std::vector{m_request.output} : outputs.inFolder(m_request.output, names));
    const std::size_t each = isReel ? cuts.size() : 1;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        const Job step = job.stepOf(message("Cutting clip %1 of %2", index + 1, paths.size()), index, paths.size());
        const std::span<Cut> own = std::span(cuts).subspan(index, each);
        UPROAR_CHECK(outputs.make(paths[index], [&](const std::string& partial) -> Result<> {
            UPROAR_TRY(spans,
                       m_request.copies ? copyClip(own.front(), partial, step).transform([](TimeSpan span) {
                           return std::vector{span};
                       })
                                        : encodeClip(own, partial, step));
            for (std::size_t cut = 0; cut < each; ++cut) {
                m_exported.clips[index + cut].file = paths[index];
                m_exported.clips[index + cut].real = spans[cut];
                own[cut].paint = {}; // with its sprites
            }
            return {};
        }));
    }
    m_exported.files = paths;
    m_exported.moments = static_cast<int>(cuts.size());
    return {};
}

} // namespace uproar
