#pragma once

#include "base/message.h"

#include <QDialog>

#include <functional>

class QFormLayout;
class QComboBox;
class QLabel;

namespace uproar {

// Each of these opens over `window`, returns at once and deletes itself.

using UsePath = std::function<void(const QString&)>;

void pickFiles(QWidget* window, const QString& title, const QString& filter,
               const std::function<void(const QStringList&)>& use);
void pickFile(QWidget* window, const QString& title, const QString& filter, const UsePath& use);
void pickFolder(QWidget* window, const QString& title, const UsePath& use);
/// `proposal` gives the folder, the name and the default ending. No question is asked about a project that exists, as
/// none is ever replaced.
void pickNewFile(QWidget* window, const QString& title, const QString& proposal, const UsePath& use);

struct Answer {
    QString text;
    std::function<void()> run;
};

/// The first answer is the default, and the second may be left out. Esc gives neither.
void ask(QWidget* window, const QString& question, const Answer& yes, const Answer& no = {});

/// Stays open, and shows the error, while `use` fails.
void askText(QWidget* window, const QString& title, const QString& prompt, const QString& text,
             const std::function<Result<>(const QString&)>& use);

/// What is shown, and what it stands for.
using Choices = QList<std::pair<QString, QString>>;

/// A sentence, a form, and two buttons.
class FormDialog : public QDialog {
    Q_OBJECT
public:
    FormDialog(QWidget* window, const QString& title, const QString& introduction, QString verb);

    /// Gives the field the label as its accessible name.
    template <class Field>
    Field* addRow(const QString& label, Field* field)
    {
        addField(label, field);
        return field;
    }
    QComboBox* addChoice(const QString& label, const Choices& choices, const std::string& chosen = {});
    void setRowVisible(QWidget* field, bool visible);
    /// Opens it. It stays open, and shows the error, while `use` fails.
    void run(std::function<Result<>()> use);
    void accept() override;

private:
    void addField(const QString& label, QWidget* field);

    QFormLayout* m_form;
    QLabel* m_problem;
    QString m_verb;
    std::function<Result<>()> m_use;
};

} // namespace uproar
