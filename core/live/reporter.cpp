#include "live/reporter.h"

using namespace std::chrono_literals;

namespace uproar {

void Reporter::tell(std::optional<Analysis> analysis, MediaTime backlog, Reception& reception)
{
    std::optional<Message> trouble = reception.trouble();
    const std::vector<Message> warnings = reception.takeWarnings();
    m_keptUp = backlog > usualBacklog ? m_keptUp : SteadyClock::now();
    const bool hasGrown
        = m_take.recording.duration() - m_news.recording.duration() >= 200ms || m_news.recording.id.empty();
    if (!analysis && !hasGrown && trouble == m_news.trouble && warnings.empty())
        return;
    m_news.trouble = std::move(trouble);
    m_news.behind = backlog > 1min || SteadyClock::now() - m_keptUp > 3s ? backlog : MediaTime{};
    if (analysis)
        m_news.analysis = std::move(*analysis);
    m_news.analysis.warnings.append_range(warnings);
    send();
}

void Reporter::tellOfEnd(bool goesOn)
{
    const std::string& name = m_take.recording.name;
    m_news.trouble.reset();
    m_news.behind = {};
    std::vector<Message>& warnings = m_news.analysis.warnings;
    if (const std::size_t late = m_take.journal ? m_take.journal->extent().late : 0; late > 0)
        warnings.push_back(
            message("\"%1\" has comments that were written too late for the live scores: %2. They count from now on",
                    name, late));
    if (m_take.journal && m_take.tape && !m_take.recording.chat.exists())
        warnings.push_back(message("No comment came for \"%1\"", name));
    if (goesOn)
        warnings.push_back(message(
            "After \"%1\" the stream changed its codec or paused for long. It goes on in a new recording", name));
    send();
}

/// And clears what is told only once.
void Reporter::send()
{
    m_news.recording = m_take.recording;
    m_news.tape = m_take.tape;
    m_news.journal = m_take.journal;
    m_onNews(m_news);
    Analysis& analysis = m_news.analysis;
    m_news.firstSecond += static_cast<int>(analysis.reIA.size());
    m_news.oldMoments = analysis.moments.size();
    analysis.reI = analysis.reA = analysis.reIA = analysis.score = {};
    analysis.warnings.clear();
}

} // namespace uproar
