#pragma once

#include "ui/training/model_commands.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace uproar {

class CardList;

/// The stored versions, newest first, above the label-free detector, with what is known of the selected one.
class VersionList : public QWidget {
    Q_OBJECT
public:
    VersionList(Session& session, ModelCommands& commands);

private:
    void refresh();
    void showSelected();
    /// 0 for the label-free detector.
    [[nodiscard]] int selectedNumber() const;

    Session& m_session;
    CardList* m_list;
    QLabel* m_details;
    QPushButton* m_use;
    QPushButton* m_export;
    std::size_t m_count = 0;
};

} // namespace uproar
