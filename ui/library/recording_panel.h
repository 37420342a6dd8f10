#pragma once

#include "ui/library/library_commands.h"
#include "ui/search/search.h"

#include <QWidget>

class QLabel;

namespace uproar {

struct Card;
class CardList;
class LiveStreams;

/// The project's recordings. An analyst sees what is left to review in each, and an assessor how far they have come.
class RecordingPanel : public QWidget {
    Q_OBJECT
public:
    RecordingPanel(Session& session, LabelDocument& document, LiveStreams& streams, const Library& library,
                   const AnalysisQueue& queue, const Search& search, const LibraryCommands& commands);

    /// Opens the previous (-1) or next (1) recording.
    void jump(int direction);

private:
    void reloadProgress();
    void takeFromDocument();
    void refresh();
    void open(int row);
    [[nodiscard]] Card cardOf(const Recording& recording);
    void addReview(Card& card, const Recording& recording) const;
    [[nodiscard]] QString filterText() const;

    Session& m_session;
    LabelDocument& m_document;
    LiveStreams& m_streams;
    const Library& m_library;
    const AnalysisQueue& m_queue;
    const Search& m_search;
    QLabel* m_heading;
    QLabel* m_filter;
    QWidget* m_filterButton;
    CardList* m_list;
    std::vector<std::string> m_rows; // the recordings' ids
    std::string m_assessor;
    std::map<std::string, std::pair<MediaTime, MediaTime>> m_progress; // seen and assigned, by recording
};

} // namespace uproar
