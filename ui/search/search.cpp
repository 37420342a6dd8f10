#include "ui/search/search.h"

namespace uproar {

Search::Search(Session& session, const Library& library)
    : m_session(session)
    , m_library(library)
    , m_index(std::make_shared<std::optional<ChatIndex>>())
{
    connect(&session, &Session::chatLoaded, this, [this] {
        m_index = std::make_shared<std::optional<ChatIndex>>();
        m_mentions.clear();
        Q_EMIT found();
        find();
    });
    connect(&session, &Session::projectClosing, this, [this] { setTerm({}); });
    connect(&session, &Session::projectOpened, this, &Search::readFollowed);
    connect(&session, &Session::refreshed, this, &Search::readFollowed);
    connect(&library, &Library::changed, this, [this] {
        if (!m_term.empty()
            && !std::ranges::equal(m_library.shown(), m_counted, {}, [](const Recording* shown) { return *shown; }))
            count();
    });
}

void Search::readFollowed()
{
    if (std::exchange(m_followed, followedTerms(*m_session.project())) != m_followed)
        find();
}

Result<> Search::setFollowed(std::span<const std::string> terms)
{
    if (m_session.project() == nullptr)
        return cancelled();
    UPROAR_CHECK(setFollowedTerms(*m_session.project(), terms));
    readFollowed();
    return {};
}

void Search::setTerm(const std::string& term)
{
    const std::string wanted = QString::fromStdString(term).simplified().toStdString();
    if (std::exchange(m_term, wanted) == wanted)
        return;
    find();
    count();
}

const Mentions* Search::here() const
{
    return !m_mentions.empty() && !m_term.empty() && m_mentions.back().first == m_term ? &m_mentions.back().second
                                                                                       : nullptr;
}

void Search::find()
{
    std::vector<std::string> terms = m_followed;
    std::erase(terms, m_term);
    if (!m_term.empty())
        terms.push_back(m_term);
    if (m_session.recording().isLive()) // the session has only the chat around the playhead
        terms.clear();
    m_finding.start(
        [terms, index = m_index, chat = m_session.chat()](const Job&) {
            std::vector<std::pair<std::string, Mentions>> mentions;
            mentions.reserve(terms.size());
            for (const std::string& term : terms)
                mentions.emplace_back(term, (*index ? **index : index->emplace(*chat)).find(term));
            return mentions;
        },
        [this](std::vector<std::pair<std::string, Mentions>> mentions) {
            m_mentions = std::move(mentions);
            Q_EMIT found();
        });
}

void Search::count()
{
    m_counting.cancel();
    m_counted.clear();
    if (m_term.empty() || m_session.project() == nullptr) {
        m_counts.clear();
        Q_EMIT counted();
        return;
    }
    for (const Recording* recording : m_library.shown())
        m_counted.push_back(*recording);
    m_counting.start([path = m_session.project()->path(), recordings = m_counted,
                      term = m_term](const Job& job) { return countMentions(path, recordings, term, job); },
                     [this](Result<std::map<std::string, qint64>> counts) {
                         m_counts = m_session.succeeded(counts) ? std::move(*counts) : std::map<std::string, qint64>();
                         Q_EMIT counted();
                     });
}

} // namespace uproar
