#pragma once

#include "ui/shell/dialogs.h"
#include "workflow/add.h"

#include <array>

class QCheckBox;
class QComboBox;
class QTableWidget;

namespace uproar {

/// Asks how to read an ambiguous chat file, and shows what each answer makes of its start. It opens itself.
class ChatQuestionDialog : public FormDialog {
    Q_OBJECT
public:
    /// `others` is how many more files are waiting with a question.
    ChatQuestionDialog(QWidget* window, const ChatQuestion& question, const ChatAnswers& given, qsizetype others);

    [[nodiscard]] ChatAnswers answers() const;
    [[nodiscard]] bool isForAll() const;
    void accept() override;

private:
    void listColumns(const TableOpening& table);
    /// Or else the next question. Returns whether there is none.
    bool showPreview();

    std::string m_path;
    QComboBox* m_encoding;
    std::array<QComboBox*, 3> m_columns; // the time, the text and the sender
    QComboBox* m_unit;
    QComboBox* m_decimal;
    QLabel* m_outcome;
    QTableWidget* m_preview;
    QCheckBox* m_forAll;
};

} // namespace uproar
