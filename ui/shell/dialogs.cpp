#include "ui/shell/dialogs.h"

#include "ui/shell/text.h"
#include "ui/shell/widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileIconProvider>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

namespace uproar {
namespace {

/// Qt's own opens each file to tell its type, and closing a project's file drops this process's SQLite locks on it.
class TypesByName : public QFileIconProvider {
public:
    using QFileIconProvider::icon;
    [[nodiscard]] QIcon icon(const QFileInfo& file) const override { return icon(file.isDir() ? Folder : File); }
    [[nodiscard]] QString type(const QFileInfo& file) const override
    {
        return file.isDir() ? QString() : file.suffix();
    }
};

QFileDialog* fileDialog(QWidget* window, const QString& title, const QString& filter, QFileDialog::FileMode mode,
                        const UsePath& use)
{
    auto* dialog = new QFileDialog(window, title, {}, filter);
    static TypesByName types;
    dialog->setIconProvider(&types);
    // Qt's Chinese lacks these two.
    dialog->setLabelText(QFileDialog::LookIn, FormDialog::tr("Look in"));
    dialog->setLabelText(QFileDialog::FileType, FormDialog::tr("Files of type"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    if (use)
        QObject::connect(dialog, &QFileDialog::fileSelected, window, use);
    return dialog;
}

} // namespace

void pickFiles(QWidget* window, const QString& title, const QString& filter,
               const std::function<void(const QStringList&)>& use)
{
    QFileDialog* dialog = fileDialog(window, title, filter, QFileDialog::ExistingFiles, {});
    QObject::connect(dialog, &QFileDialog::filesSelected, window, use);
    dialog->open();
}

void pickFile(QWidget* window, const QString& title, const QString& filter, const UsePath& use)
{
    fileDialog(window, title, filter, QFileDialog::ExistingFile, use)->open();
}

void pickFolder(QWidget* window, const QString& title, const UsePath& use)
{
    fileDialog(window, title, {}, QFileDialog::Directory, use)->open();
}

void pickNewFile(QWidget* window, const QString& title, const QString& proposal, const UsePath& use)
{
    const QFileInfo file(proposal);
    QFileDialog* dialog = fileDialog(window, title, {}, QFileDialog::AnyFile, use);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(file.suffix());
    dialog->setOption(QFileDialog::DontConfirmOverwrite, file.suffix() == u"uproar");
    dialog->setDirectory(file.absolutePath());
    dialog->selectFile(file.fileName());
    dialog->open();
}

void ask(QWidget* window, const QString& question, const Answer& yes, const Answer& no)
{
    auto* box = new QMessageBox(window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    for (const auto& [answer, role] : {std::pair(no, QMessageBox::NoRole), std::pair(yes, QMessageBox::YesRole)}) {
        if (!answer.run)
            continue;
        QPushButton* button = box->addButton(answer.text, role);
        box->setDefaultButton(button);
        QObject::connect(button, &QPushButton::clicked, window, answer.run);
    }
    box->addButton(QMessageBox::Cancel);
    box->open();
}

void askText(QWidget* window, const QString& title, const QString& prompt, const QString& text,
             const std::function<Result<>(const QString&)>& use)
{
    auto* dialog = new FormDialog(window, title, prompt, FormDialog::tr("OK"));
    QLineEdit* field = dialog->addRow({}, new QLineEdit(text));
    field->setAccessibleName(title);
    field->selectAll();
    dialog->run([=] { return use(field->text()); });
}

FormDialog::FormDialog(QWidget* window, const QString& title, const QString& introduction, QString verb)
    : QDialog(window)
    , m_form(new QFormLayout)
    , m_problem(wrappedLabel({}, "problem"))
    , m_verb(std::move(verb))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);

    m_problem->hide();
    m_form->setHorizontalSpacing(16);
    m_form->setVerticalSpacing(10);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(12);
    column->addStrut(440);
    column->addWidget(hintLabel(introduction));
    column->addLayout(m_form, 1);
    column->addWidget(m_problem);
}

void FormDialog::addField(const QString& label, QWidget* field)
{
    if (label.isEmpty()) {
        m_form->addRow(field);
    } else {
        field->setAccessibleName(label);
        m_form->addRow(plainLabel(label), field);
    }
}

QComboBox* FormDialog::addChoice(const QString& label, const Choices& choices, const std::string& chosen)
{
    QComboBox* box = addRow(label, new QComboBox);
    for (const auto& [text, value] : choices)
        box->addItem(text, value);
    box->setCurrentIndex(std::max(0, box->findData(qText(chosen))));
    return box;
}

void FormDialog::setRowVisible(QWidget* field, bool visible)
{
    m_form->setRowVisible(field, visible);
}

void FormDialog::run(std::function<Result<>()> use)
{
    m_use = std::move(use);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel); // last, so that Tab reaches it last
    QPushButton* go = buttons->addButton(m_verb, QDialogButtonBox::AcceptRole);
    go->setObjectName("primary");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    layout()->addWidget(buttons);
    go->setDefault(true);
    open();
}

void FormDialog::accept()
{
    if (const Result<> used = m_use(); !used) {
        m_problem->setText(qText(used.error().message));
        m_problem->show();
        layout()->activate();
        resize(width(), std::max(height(), heightForWidth(width())));
    } else {
        QDialog::accept();
    }
}

} // namespace uproar
