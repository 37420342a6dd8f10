#pragma once

#include "ui/library/analysis_queue.h"
#include "ui/shell/commands.h"

namespace uproar {

/// Filtering, archiving and removing recordings, and the size of the cache.
class LibraryCommands : public QObject {
    Q_OBJECT
public:
    LibraryCommands(Session& session, Library& library, AnalysisQueue& queue, Commands& commands, QWidget* window);

    QAction* filter = nullptr;
    /// They act on the open recording.
    QList<QAction*> forRecording;

private:
    void openMostUnreviewed();
    void askFilter();
    void askChannel();
    void askRemoval();
    void askCacheLimit(double size);
    void shelve(const Recording& recording, Shelf shelf);

    Session& m_session;
    Library& m_library;
    QWidget* m_window;
};

} // namespace uproar
