#include "ui/study/setup_dialog.h"

#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"
#include "workflow/agreement_words.h"
#include "workflow/codebook.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

namespace uproar {
namespace {

/// Scrolling rows, with a button after them that adds one and gives its first field.
QWidget* listOf(QVBoxLayout* rows, const QString& addText, const std::function<QWidget*()>& add)
{
    auto* button = new QPushButton(addText);
    button->setAutoDefault(false);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    rows->setSpacing(4);
    column->addLayout(rows);
    column->addWidget(button, 0, Qt::AlignLeft);
    column->addStretch();
    QScrollArea* area = scrollingArea(addText);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(page);
    area->setMinimumHeight(130);
    QObject::connect(button, &QPushButton::clicked, area, [=] {
        add()->setFocus();
        // A new row would come last in the order of Tab.
        QWidget* previous = button;
        for (int index = 0; index < rows->count(); ++index) {
            for (QWidget* field : rows->itemAt(index)->widget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
                QWidget::setTabOrder(std::exchange(previous, field), field);
        }
        QWidget::setTabOrder(previous, button);
        QTimer::singleShot(0, area, [=] { area->ensureWidgetVisible(button); });
    });
    return area;
}

void addRemovableRow(QVBoxLayout* rows, std::initializer_list<std::pair<QWidget*, int>> fields)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    for (const auto& [field, stretch] : fields)
        layout->addWidget(field, stretch);
    auto* remove = new QAction(iconOf(Glyph::close), SetupDialog::tr("Remove"), row);
    QObject::connect(remove, &QAction::triggered, row, &QObject::deleteLater);
    layout->addWidget(buttonFor(remove));
    rows->addWidget(row);
    row->show();
}

QLineEdit* fieldFor(const std::string& text, const QString& name)
{
    auto* field = new QLineEdit(qText(text));
    field->setAccessibleName(name);
    field->setPlaceholderText(name);
    field->setCursorPosition(0);
    return field;
}

void showColour(QPushButton* button, const QColor& colour)
{
    button->setProperty("colour", colour.rgb() & white);
    paintAsChip(button, colour.rgb());
}

} // namespace

SetupDialog::SetupDialog(Session& session, QWidget* window)
    : FormDialog(window, tr("Set up the study"),
                 tr("Assessors see the rule and the categories while they label. Assign again to send them changes."),
                 tr("Save"))
    , m_before(session.study())
    , m_peopleRows(new QVBoxLayout)
    , m_categoryRows(new QVBoxLayout)
    , m_rule(new QPlainTextEdit(qText(ruleOf(m_before))))
    , m_vote(new QComboBox)
    , m_keepsPilot(new QCheckBox(tr("Keep the ranges assigned as the pilot out of snapshots")))
{
    Study shown = m_before;
    for (int number = 1; m_before.assessors.empty() && number <= usualAssessors; ++number)
        shown.assessors.push_back({.name = tr("Assessor %1").arg(number).toStdString()});
    for (const Assessor& assessor : shown.assessors)
        addPerson(assessor);
    for (const Category& category : shown.categories)
        addCategory(category);

    addRow(tr("Assessors"), listOf(m_peopleRows, tr("Add an assessor"), [this] { return addPerson({}); }))
        ->setMinimumHeight(205);
    addRow(tr("What to mark"), m_rule)->setTabChangesFocus(true);
    m_rule->setFixedHeight((3 * fontMetrics().lineSpacing()) + 14);
    addRow(tr("Categories"), listOf(m_categoryRows, tr("Add a category"), [this] {
               return addCategory(newCategory(entered().categories));
           }));
    showVoteRules(addRow(tr("Consensus"), m_vote), shown);
    addRow(tr("Pilot round"), m_keepsPilot)->setChecked(true);
    setRowVisible(m_keepsPilot, !m_before.pilot.empty());
    resize(760, 640);
    run([this, &session] {
        return saveStudy(*session.project(), entered(), m_before).transform([&] { session.refresh(); });
    });
}

QLineEdit* SetupDialog::addPerson(const Assessor& assessor)
{
    QLineEdit* name = fieldFor(assessor.name, tr("Name"));
    auto* leftOut = new QCheckBox(tr("Left out"));
    leftOut->setToolTip(tr("Keeps their marks out of agreement, the consensus, snapshots and training"));
    leftOut->setChecked(assessor.isLeftOut);
    addRemovableRow(m_peopleRows, {{name, 1}, {leftOut, 0}});
    leftOut->setHidden(assessor.id.empty());
    m_people.push_back({assessor.id, name, leftOut});
    return name;
}

QLineEdit* SetupDialog::addCategory(const Category& category)
{
    const CategoryRow& row
        = m_categories.emplace_back(category.id, fieldFor(category.name, tr("Category")),
                                    fieldFor(category.definition, tr("Definition")), new QComboBox, new QPushButton);
    row.key->setAccessibleName(tr("Key"));
    row.key->addItem(tr("No key"), QString());
    for (const char key : categoryKeys)
        row.key->addItem(tr("Key %1").arg(QChar::fromLatin1(key)), QString(QChar::fromLatin1(key)));
    row.key->setCurrentIndex(std::max(0, row.key->findData(qText(category.key))));
    row.colour->setAccessibleName(tr("Colour"));
    row.colour->setToolTip(tr("Colour"));
    row.colour->setAutoDefault(false);
    row.colour->setFixedSize(26, 26);
    showColour(row.colour, QColor(category.colour));
    connect(row.colour, &QPushButton::clicked, this, [this, button = row.colour] {
        auto* dialog = new QColorDialog(QColor(button->property("colour").toUInt()), this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QColorDialog::colorSelected, button,
                [button](const QColor& colour) { showColour(button, colour); });
        dialog->open();
    });
    addRemovableRow(m_categoryRows, {{row.name, 1}, {row.definition, 3}, {row.key, 0}, {row.colour, 0}});
    return row.name;
}

Study SetupDialog::entered() const
{
    const QString rule = m_rule->toPlainText().trimmed();
    Study study{.rule = rule == qText(ruleOf({})) ? std::string() : rule.toStdString(),
                .vote = chosenVoteRule(m_vote),
                .pilot = m_keepsPilot->isChecked() ? m_before.pilot : std::vector<Range>()};
    for (const PersonRow& row : m_people) {
        if (row.name && (!row.id.empty() || !row.name->text().isEmpty()))
            study.assessors.push_back({row.id, row.name->text().toStdString(), row.leftOut->isChecked()});
    }
    for (const CategoryRow& row : m_categories) {
        if (row.name)
            study.categories.push_back(
                {row.id, row.name->text().toStdString(), row.key->currentData().toString().toStdString(),
                 row.colour->property("colour").toUInt(), row.definition->text().trimmed().toStdString()});
    }
    return study;
}

void showVoteRules(QComboBox* box, const Study& study)
{
    std::vector<VoteRule> rules{{}, {VoteRule::Kind::all}};
    for (int votes = 1; votes <= std::max<std::ptrdiff_t>({1, std::ssize(study.assessors), study.vote.votes}); ++votes)
        rules.push_back({VoteRule::Kind::atLeast, votes});
    box->clear();
    for (const VoteRule rule : rules)
        box->addItem(SetupDialog::tr("Marked by %1").arg(qText(voteText(rule))), qText(rule.text()));
    box->setCurrentIndex(box->findData(qText(study.vote.text())));
}

VoteRule chosenVoteRule(const QComboBox* box)
{
    return VoteRule::parse(box->currentData().toString().toStdString()).value_or(VoteRule());
}

} // namespace uproar
