#pragma once

#include "ui/library/library.h"
#include "workflow/chat_search.h"

namespace uproar {

/// The term that is being searched for, in the open chat and in every recording that the library shows, and the terms
/// that are followed.
class Search : public QObject {
    Q_OBJECT
public:
    Search(Session& session, const Library& library);

    [[nodiscard]] const std::string& term() const { return m_term; }
    void setTerm(const std::string& term);
    [[nodiscard]] const std::vector<std::string>& followed() const { return m_followed; }
    [[nodiscard]] Result<> setFollowed(std::span<const std::string> terms);
    /// In the session's chat, of the followed terms and then of the term. Empty until they have been found.
    [[nodiscard]] const std::vector<std::pair<std::string, Mentions>>& mentions() const { return m_mentions; }
    /// Null without a term.
    [[nodiscard]] const Mentions* here() const;
    /// By recording.
    [[nodiscard]] const std::map<std::string, qint64>& counts() const { return m_counts; }
    [[nodiscard]] bool isRunning() const { return m_finding.isRunning() || m_counting.isRunning(); }

Q_SIGNALS:
    void found();
    void counted();

private:
    void find();
    void count();
    void readFollowed();

    Session& m_session;
    const Library& m_library;
    std::string m_term;
    std::vector<std::string> m_followed;
    std::shared_ptr<std::optional<ChatIndex>> m_index; // of the session's chat, made and used by `m_finding` alone
    std::vector<std::pair<std::string, Mentions>> m_mentions;
    std::vector<Recording> m_counted;
    std::map<std::string, qint64> m_counts;
    JobRunner m_finding;
    JobRunner m_counting;
};

} // namespace uproar
