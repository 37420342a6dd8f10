#pragma once

#include "ui/library/library.h"
#include "ui/shell/dialogs.h"
#include "workflow/moment_export.h"

#include <QDir>

class QCheckBox;
class QDoubleSpinBox;
class QLineEdit;
class QListWidget;

namespace uproar {

/// Which moments of which recordings go where, and in what form.
class MomentExportDialog : public FormDialog {
    Q_OBJECT
public:
    /// It starts from the choices of `last`, but for the viewers' names.
    MomentExportDialog(QWidget* window, Session& session, const Library& library, const MomentRequest& last);

    [[nodiscard]] Result<MomentRequest> request() const;

private:
    [[nodiscard]] MomentFormat format() const;
    [[nodiscard]] std::vector<Recording> chosen() const;
    [[nodiscard]] bool isFolder() const;
    void adapt();
    void browse();

    Recording m_open;
    std::vector<Recording> m_shown;
    QString m_project;
    QDir m_folder;
    int m_count;
    QComboBox* m_format;
    QComboBox* m_scope;
    QListWidget* m_ticked;
    QComboBox* m_choice;
    QLineEdit* m_tag;
    QComboBox* m_cut;
    std::array<QDoubleSpinBox*, 2> m_margins;
    QWidget* m_marginRow;
    QLineEdit* m_title;
    QCheckBox* m_names;
    QLineEdit* m_path;
};

} // namespace uproar
