#include "ui/library/library.h"

#include "workflow/label_choice.h"
#include "workflow/relink.h"

namespace uproar {
namespace {

using Digests = std::map<std::string, Digest>;

struct Shelves {
    std::map<std::string, Library::Entry> entries;
    std::shared_ptr<const Digests> digests;
};

Result<Shelves> readShelves(const std::string& path, const std::string& assessor, Digests known, const Job& job)
{
    UPROAR_TRY(workspace, Workspace::open(path));
    UPROAR_TRY(recordings, workspace.project.recordings());
    UPROAR_TRY(airings, airingsOf(workspace.project, recordings));
    UPROAR_TRY(blind, recordingsKeptBlind(workspace.project, assessor));
    Shelves shelves{.digests = std::make_shared<Digests>(digestsOf(workspace, recordings, std::move(known), job))};
    for (const Recording& recording : recordings) {
        const auto digest = shelves.digests->find(recording.id);
        Library::Entry& entry = shelves.entries[recording.id];
        entry = {airings[recording.id], digest != shelves.digests->end(),
                 isVideoMissing(recording) && !recording.isLive(), blind.contains(recording.id)};
        if (!entry.isPrepared || entry.isKeptBlind)
            continue;
        entry.sparkline = digest->second.sparkline;
        UPROAR_TRY(verdicts, workspace.project.verdicts(recording.id));
        for (const ReviewItem& item : reviewOf(recording.id, digest->second.moments, verdicts)) {
            entry.unreviewed += item.decision == Decision::open ? 1 : 0;
            entry.kept += item.decision == Decision::kept ? 1 : 0;
        }
    }
    return shelves;
}

} // namespace

Library::Library(Session& session, const LabelDocument& document)
    : m_session(session)
    , m_document(document)
{
    connect(&session, &Session::projectClosing, this, [this] {
        m_reading.cancel();
        m_entries.clear();
        m_digests.reset();
        m_filter = {};
    });
    for (const auto signal :
         {&Session::projectOpened, &Session::recordingsChanged, &Session::modelsChanged, &Session::refreshed})
        connect(&session, signal, this, &Library::reload);
    connect(&session, &Session::analysisChanged, this, [this] {
        if (m_session.analysis()->isComplete)
            reload();
    });
    connect(&document, &LabelDocument::changed, this, [this] {
        if (std::exchange(m_assessor, m_document.assessor()) == m_assessor)
            return;
        m_reading.cancel();
        m_entries.clear();
        reload();
    });
}

void Library::reload()
{
    m_isStale = m_reading.isRunning();
    if (m_isStale || m_session.project() == nullptr)
        return;
    m_reading.start([path = m_session.project()->path(), assessor = m_document.assessor(), known = m_digests](
                        const Job& job) { return readShelves(path, assessor, known ? *known : Digests(), job); },
                    [this](Result<Shelves> shelves) {
                        if (shelves) { // the session reports a project that cannot be read
                            m_entries = std::move(shelves->entries);
                            m_digests = std::move(shelves->digests);
                        }
                        if (m_isStale)
                            reload();
                        Q_EMIT changed();
                    });
}

const Library::Entry& Library::entryOf(const std::string& recording) const
{
    static const Entry unknown;
    const auto found = m_entries.find(recording);
    return found == m_entries.end() ? unknown : found->second;
}

std::vector<const Recording*> Library::shown() const
{
    std::vector<const Recording*> shown;
    for (const Recording& recording : m_session.recordings()) {
        if ((m_isActive ? m_filter : LibraryFilter()).admits(recording, entryOf(recording.id).airing))
            shown.push_back(&recording);
    }
    return shown;
}

void Library::setFilter(const LibraryFilter& filter)
{
    m_filter = filter;
    Q_EMIT changed();
}

void Library::setActive(bool active)
{
    if (std::exchange(m_isActive, active) == active)
        return;
    reload();
    Q_EMIT changed();
}

} // namespace uproar
