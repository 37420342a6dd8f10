#pragma once

#include "ui/search/side_lanes.h"
#include "ui/shell/dialogs.h"

class QListWidget;

namespace uproar {

/// Shows and hides the lanes. Deleting a table or a followed term is a separate action, which asks first.
class LanesDialog : public FormDialog {
    Q_OBJECT
public:
    /// Opens at once, and deletes itself when closed.
    LanesDialog(QWidget* window, Session& session, Search& search, SideLanes& lanes);

private:
    struct Row {
        enum class Kind { sentiment, loudness, term, table };
        Kind kind;
        std::string name; // of a term or a table
    };

    void addLane(Row row, const QString& text, bool isShown);
    [[nodiscard]] Result<> saveVisibility();
    void confirmDeletion();
    [[nodiscard]] Result<> deleteLane(int index);

    Session& m_session;
    Search& m_search;
    SideLanes& m_lanes;
    QListWidget* m_list;
    std::vector<Row> m_rows; // parallel to `m_list`
};

} // namespace uproar
