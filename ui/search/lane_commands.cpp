#include "ui/search/lane_commands.h"

#include "ui/opening/reading_choices.h"
#include "ui/search/lanes_dialog.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "ui/shell/widgets.h"
#include "workflow/quotes.h"

#include <QComboBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace uproar {

LaneCommands::LaneCommands(Session& session, const Review& review, Search& search, SideLanes& lanes, Commands& commands,
                           QWidget* window)
    : m_session(session)
    , m_review(review)
    , m_search(search)
    , m_lanes(lanes)
    , m_window(window)
{
    const auto pickTable = [this] {
        pickFile(m_window, tr("A table with a time in each row"), tr("Tables (*.csv *.tsv *.txt);;All files (*)"),
                 [this](const QString& path) {
                     offerTable({path.toStdString(), QFileInfo(path).completeBaseName().toStdString(),
                                 m_session.recording().id});
                 });
    };
    for (QAction* action :
         {commands.add(Commands::library, tr("Mute words and senders…"), {Qt::SHIFT | Qt::Key_M},
                       [this] { askMutes(); }),
          commands.add(Commands::library, tr("Choose the lanes…"), {Qt::CTRL | Qt::Key_K},
                       [this] { new LanesDialog(m_window, m_session, m_search, m_lanes); }),
          commands.add(Commands::library, tr("A lane from a table…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_K}, pickTable)})
        session.enableWithProject(action);
}

void LaneCommands::offerTable(const SeriesRequest& request, const QString& problem)
{
    using Headings = Result<std::vector<std::string>>;
    if (m_session.project() != nullptr)
        m_session.work(
            [request](Project&, const Job&) { return Result<Headings>(std::in_place, headingsOfSeries(request)); },
            [=, this](const Headings& headings) {
                askColumns(request, headings.value_or(std::vector<std::string>()),
                           headings ? problem : qText(plainly(headings.error(), request.file)));
            });
}

void LaneCommands::askColumns(const SeriesRequest& given, const std::vector<std::string>& headings,
                              const QString& problem)
{
    auto* dialog = new FormDialog(
        m_window, tr("A lane from a table"),
        tr("Rows with dates go to every recording that was on the air then. Other times belong to the open recording."),
        tr("Add"));
    dialog->setRowVisible(dialog->addRow({}, wrappedLabel(problem, "problem")), !problem.isEmpty());
    const QLineEdit* name = dialog->addRow(tr("Name"), new QLineEdit(qText(given.name)));
    Choices columns = columnChoices({tr("Find it by its heading"), {}}, headings);
    const QComboBox* time = dialog->addChoice(tr("Time"), columns, given.answers.timeColumn);
    columns.insert(1, {tr("None: count the rows"), QStringLiteral("0")});
    const QComboBox* value = dialog->addChoice(tr("Value"), columns, given.answers.textColumn);
    const QComboBox* unit = dialog->addChoice(tr("Times are"), timeUnitChoices(), given.answers.timeUnit);
    const QComboBox* mark = dialog->addChoice(tr("Decimal mark"), decimalChoices(), given.answers.decimalMark);
    const QComboBox* encoding = dialog->addChoice(tr("Encoding"), encodingChoices(), given.answers.encoding);
    dialog->run([=, this] {
        const auto answerOf = [](const QComboBox* box) { return box->currentData().toString().toStdString(); };
        importTable(
            {.file = given.file,
             .name = name->text().toStdString(),
             .recording = given.recording,
             .answers = {answerOf(time), answerOf(value), {}, answerOf(unit), answerOf(mark), answerOf(encoding)}});
        return Result<>();
    });
}

void LaneCommands::importTable(const SeriesRequest& request)
{
    if (m_session.project() != nullptr)
        m_session.work(
            [request](Project& project, const Job&) {
                return Result<Result<SeriesImport>>(std::in_place, importSeries(project, request));
            },
            [=, this](const Result<SeriesImport>& done) {
                done ? Q_EMIT m_session.newsArrived(qText(done->summary))
                     : offerTable(request, qText(plainly(done.error(), request.file)));
            });
}

void LaneCommands::askMutes()
{
    auto* dialog = new FormDialog(
        m_window, tr("Mute words and senders"),
        tr("Their comments leave the picture, the chat and the detector in every recording of the project, which is "
           "then scored again. Nothing is deleted."),
        tr("Mute these"));
    QComboBox* added = dialog->addRow(tr("Add a word"), new QComboBox);
    added->setEditable(true);
    added->setInsertPolicy(QComboBox::NoInsert);
    added->setCompleter(nullptr);
    added->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    if (m_review.current() >= 0) {
        for (const Quote& quote : quotesIn(*m_session.chat(), m_review.shown()[m_review.current()].moment.eruption, 5))
            added->addItem(qText(quote.text).simplified());
        added->lineEdit()->setPlaceholderText(tr("Down offers the comments of this moment"));
    }
    added->setCurrentIndex(-1);
    const auto addList = [dialog](const QString& label, const std::vector<std::string>& lines) {
        QPlainTextEdit* list = dialog->addRow(label, new QPlainTextEdit(qTexts(lines).join(u'\n')));
        list->setPlaceholderText(tr("One on each line"));
        list->setTabChangesFocus(true);
        list->setMaximumHeight(130);
        return list;
    };
    const QPlainTextEdit* words = addList(tr("Words"), m_session.mutes().words);
    const QPlainTextEdit* senders = addList(tr("Senders"), m_session.mutes().senders);
    dialog->run([=, this] {
        return m_session.setMutes(Mutes::of(stdTexts(words->toPlainText().split(u'\n') << added->currentText()),
                                            stdTexts(senders->toPlainText().split(u'\n'))));
    });
}

} // namespace uproar
