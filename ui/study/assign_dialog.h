#pragma once

#include "ui/shell/dialogs.h"
#include "ui/shell/session.h"
#include "workflow/assignments.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QListWidget;
class QTableWidget;

namespace uproar {

/// Who gets what, and in which folder the files go.
class AssignDialog : public FormDialog {
    Q_OBJECT
public:
    using Use = std::function<void(const std::vector<AssignRequest>&)>;
    AssignDialog(Session& session, QWidget* window, const Use& use);

private:
    enum Work { everything, asBefore, chosen };

    void addRecordings();
    void addFolder();
    [[nodiscard]] Result<std::vector<Range>> chosenRanges() const;
    [[nodiscard]] Result<std::vector<AssignRequest>> requests() const;

    Session& m_session;
    std::vector<Recording> m_recordings;
    QListWidget* m_people;
    QComboBox* m_work;
    QTableWidget* m_table;
    QCheckBox* m_pilot;
    QLineEdit* m_folder;
};

} // namespace uproar
