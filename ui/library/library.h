#pragma once

#include "ui/labelling/label_document.h"
#include "workflow/library.h"

namespace uproar {

/// What is known of each recording without opening it, and which of them the analyst has chosen to see.
class Library : public QObject {
    Q_OBJECT
public:
    struct Entry {
        Airing airing;
        bool isPrepared = false;
        bool isVideoMissing = false;
        bool isKeptBlind = false; // the assessor must be shown nothing of its scores, and the rest is then empty
        Curve sparkline;
        int unreviewed = 0; // among the best
        int kept = 0;
    };

    Library(Session& session, const LabelDocument& document);

    /// Empty until it has been read.
    [[nodiscard]] const Entry& entryOf(const std::string& recording) const;
    /// Whether the entries are of the project as it is now.
    [[nodiscard]] bool isCurrent() const { return !m_reading.isRunning(); }
    [[nodiscard]] std::vector<const Recording*> shown() const;
    [[nodiscard]] const LibraryFilter& filter() const { return m_filter; }
    void setFilter(const LibraryFilter& filter);
    /// The filter holds in Review mode alone.
    void setActive(bool active);
    [[nodiscard]] bool isActive() const { return m_isActive; }
    void reload();

Q_SIGNALS:
    void changed();

private:
    Session& m_session;
    const LabelDocument& m_document;
    std::string m_assessor;
    std::map<std::string, Entry> m_entries;
    std::shared_ptr<const std::map<std::string, Digest>> m_digests;
    LibraryFilter m_filter;
    bool m_isActive = false;
    bool m_isStale = false; // the reading under way is
    JobRunner m_reading{JobRunner::Urgency::background};
};

} // namespace uproar
