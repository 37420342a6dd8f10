#include "workflow/label_news.h"

#include "base/span_set.h"
#include "workflow/curriculum.h"
#include "workflow/stored_model.h"

namespace uproar {

Result<LabelNews> labelNewsIn(const Project& project, const std::string& snapshot)
{
    UPROAR_TRY(curriculum, Curriculum::read(project, snapshot));
    UPROAR_TRY(active, activeVersion(project));
    UPROAR_TRY(provenance, Provenance::of(project, active));
    LabelNews news;
    for (const auto& [recording, isPinned, labels, lesson] : curriculum.entries) {
        news.pinned += int{isPinned};
        if (isPinned)
            continue;
        const std::vector<TimeSpan> spans = provenance.newlyKnown(recording, lesson.teaching);
        news.recordings += int{!provenance.knowsAsItIs(recording)};
        news.judged += coveredTime(spans);
        news.weak += provenance.newWeakLabels(recording, lesson);
        news.events += static_cast<int>(std::ranges::count_if(
            eventsIn(lesson.teaching), [&](TimeSpan event) { return !overlapping(spans, event).empty(); }));
    }
    return news;
}

Message wordsFor(const LabelNews& news, int activeModel)
{
    std::vector parts{message(news.events == 1 ? "1 labelled moment" : "%1 labelled moments", news.events),
                      message("%1 watched", clockText(news.judged))};
    if (news.weak > 0)
        parts.push_back(message(news.weak == 1 ? "1 weak label" : "%1 weak labels", news.weak));
    if (news.recordings > 0)
        parts.push_back(message(news.recordings == 1 ? "1 recording" : "%1 recordings", news.recordings));
    const Message words
        = message(activeModel > 0 ? "New since model %2: %1." : "To learn from: %1.",
                  news.recordings + news.weak == 0 && news.judged == MediaTime{} ? message("nothing") : listOf(parts),
                  activeModel);
    return news.pinned > 0 ? message("%1 Pinned for testing: %2.", words, news.pinned) : words;
}

} // namespace uproar
