#include "ui/opening/chat_question_dialog.h"

#include "ui/opening/reading_choices.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"
#include "workflow/sources.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QTableWidget>

#include <ranges>

using namespace Qt::StringLiterals;

namespace uproar {

ChatQuestionDialog::ChatQuestionDialog(QWidget* window, const ChatQuestion& question, const ChatAnswers& given,
                                       qsizetype others)
    : FormDialog(window, tr("How should this chat be read?"),
                 tr("%1 can be read in more than one way.").arg(QFileInfo(qText(question.path)).fileName()),
                 tr("Read it so"))
    , m_path(question.path)
    , m_encoding(addChoice(tr("Encoding"), encodingChoices(), given.encoding))
    , m_columns{addChoice(tr("Time"), {}, {}), addChoice(tr("Text"), {}, {}), addChoice(tr("Sender"), {}, {})}
    , m_unit(addChoice(tr("Times are"), timeUnitChoices(), given.timeUnit))
    , m_decimal(addChoice(tr("Decimal mark"), decimalChoices(), given.decimalMark))
    , m_outcome(addRow({}, wrappedLabel({})))
    , m_preview(addRow({}, plainTable(tr("Preview"), {})))
    , m_forAll(addRow({}, new QCheckBox(tr("Read the &others in the same way: %L1 more").arg(others))))
{
    setRowVisible(m_forAll, others > 0);
    const ChatPreview preview = previewChatFile(m_path, given);
    listColumns(preview.table);
    for (QComboBox* box : {m_columns[0], m_columns[1], m_columns[2], m_unit, m_decimal}) {
        setRowVisible(box, !preview.table.headings.empty() || box == m_unit);
        connect(box, &QComboBox::activated, this, [this] { showPreview(); });
    }
    connect(m_encoding, &QComboBox::activated, this, [this] {
        listColumns(previewChatFile(m_path, answers()).table);
        showPreview();
    });
    showPreview();
    resize(QSize(640, 600).boundedTo(window->size()));
    run([] { return Result<>(); });
    std::array{m_columns[0], m_unit, m_decimal, m_encoding}[std::to_underlying(question.error.question->topic)]
        ->setFocus();
}

void ChatQuestionDialog::accept()
{
    if (showPreview())
        FormDialog::accept();
}

void ChatQuestionDialog::listColumns(const TableOpening& table)
{
    for (const auto& [box, place] : std::views::zip(m_columns, table.places)) {
        box->clear();
        for (const auto& [text, value] : columnChoices(
                 box == m_columns.back() ? std::pair(tr("None"), u"0"_s) : std::pair(tr("Choose a column"), QString()),
                 table.headings))
            box->addItem(text, value);
        box->setCurrentIndex(place < table.headings.size() ? static_cast<int>(place) + 1 : 0);
    }
}

ChatAnswers ChatQuestionDialog::answers() const
{
    const auto valueOf = [](const QComboBox* box) { return box->currentData().toString().toStdString(); };
    return {valueOf(m_columns[0]), valueOf(m_columns[1]), valueOf(m_columns[2]),
            valueOf(m_unit),       valueOf(m_decimal),    valueOf(m_encoding)};
}

bool ChatQuestionDialog::isForAll() const
{
    return m_forAll->isChecked();
}

bool ChatQuestionDialog::showPreview()
{
    const auto [chat, table] = previewChatFile(m_path, answers());
    QStringList headings{tr("Time"), tr("Sender"), tr("Text")};
    QList<QStringList> rows;
    if (chat) {
        // Encodings differ only in such comments.
        const auto isTelling = [](const Comment& comment) { return !std::ranges::all_of(comment.text, isascii); };
        const bool showsAll = m_encoding->currentIndex() == 0 || std::ranges::none_of(chat->comments, isTelling);
        for (const Comment& comment : chat->comments) {
            if (rows.size() < 50 && (showsAll || isTelling(comment)))
                rows.append({qText(comment.time, Precision::milliseconds), qText(comment.sender), qText(comment.text)});
        }
        m_outcome->setText(
            tr("Its first comments, %L1 of them, run until %2:").arg(chat->comments.size()).arg(qText(chat->end())));
    } else {
        headings = qTexts(table.headings);
        for (const std::vector<std::string>& row : table.rows)
            rows.append(qTexts(row));
        m_outcome->setText(asSentence(qText(plainly(chat.error(), m_path))));
    }
    for (qsizetype index = 0; index < headings.size(); ++index)
        headings[index] = headings[index].isEmpty() ? tr("Column %1").arg(index + 1) : headings[index];
    m_preview->setColumnCount(static_cast<int>(headings.size()));
    m_preview->setHorizontalHeaderLabels(headings);
    fillTable(m_preview, rows);
    QPalette colours = palette();
    colours.setColor(QPalette::WindowText, colours.color(chat ? role::quiet : role::moment));
    m_outcome->setPalette(colours);
    return chat.has_value();
}

} // namespace uproar
