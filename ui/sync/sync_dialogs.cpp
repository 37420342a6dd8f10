#include "ui/sync/sync_dialogs.h"

#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "ui/shell/widgets.h"
#include "workflow/syncing.h"
#include "workflow/typed_text.h"

#include <QCheckBox>
#include <QKeyEvent>
#include <QLatin1StringMatcher>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

struct SyncDialogs {
    Q_DECLARE_TR_FUNCTIONS(SyncDialogs)
};

/// Leaves the keys that move through a list to that list.
class SearchField : public QLineEdit {
public:
    QWidget* list = nullptr;

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (std::ranges::contains(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}, event->key()))
            QCoreApplication::sendEvent(list, event);
        else
            QLineEdit::keyPressEvent(event);
    }
};

/// The indices of the nearest few hundred that hold `words`, rising. Only ASCII letters match in either case.
std::vector<int> matchesAround(const Chat& chat, int middle, const QString& words)
{
    constexpr std::size_t mostOnEachSide = 300;
    const QByteArray wanted = words.trimmed().toUtf8();
    const QLatin1StringMatcher matcher(QLatin1StringView(wanted), Qt::CaseInsensitive);
    const auto holds = [&](const std::string& text) { return matcher.indexIn(QLatin1StringView(text)) >= 0; };
    std::vector<int> found;
    for (const int direction : {-1, 1}) {
        const std::size_t most = found.size() + mostOnEachSide;
        for (int at = std::min(middle, middle + direction);
             at >= 0 && at < std::ssize(chat.comments) && found.size() < most; at += direction) {
            if (holds(chat.comments[at].text) || holds(chat.comments[at].sender))
                found.push_back(at);
        }
    }
    std::ranges::sort(found);
    return found;
}

QString exactly(MediaTime time)
{
    return qText(time, Precision::milliseconds);
}

} // namespace

void askWhichComment(QWidget* window, const std::shared_ptr<const Chat>& chat, int proposed, MediaTime here,
                     const std::function<Result<>(MediaTime shownAt, bool followsCut)>& use)
{
    auto* dialog = new FormDialog(
        window, SyncDialogs::tr("A comment belongs here"),
        SyncDialogs::tr("Which comment belongs at %1? The chat around it moves with it, and no label does.")
            .arg(exactly(here)),
        SyncDialogs::tr("It belongs here"));
    SearchField* search = dialog->addRow(SyncDialogs::tr("Find"), new SearchField);
    search->setPlaceholderText(SyncDialogs::tr("Words or a sender, anywhere in the chat"));
    QTableWidget* table
        = dialog->addRow({},
                         plainTable(SyncDialogs::tr("Comments"),
                                    {SyncDialogs::tr("Now at"), SyncDialogs::tr("Sender"), SyncDialogs::tr("Text")}));
    search->list = table;
    QCheckBox* cut
        = dialog->addRow({},
                         new QCheckBox(SyncDialogs::tr(
                             "An ad or a gap was &cut just before: leave the earlier comments where they are")));
    const auto listed = std::make_shared<std::vector<int>>();
    const auto fill = [=] {
        *listed = matchesAround(*chat, proposed, search->text());
        QList<QStringList> rows;
        for (const int index : *listed)
            rows.append({qText(chat->comments[index].time), qText(chat->comments[index].sender),
                         qText(chat->comments[index].text)});
        fillTable(table, rows);
        table->setCurrentCell(std::min(static_cast<int>(std::ranges::lower_bound(*listed, proposed) - listed->begin()),
                                       table->rowCount() - 1),
                              0);
        table->scrollToItem(table->currentItem(), QAbstractItemView::PositionAtCenter);
    };
    QObject::connect(search, &QLineEdit::textChanged, dialog, fill);
    QObject::connect(table, &QTableWidget::doubleClicked, dialog, &FormDialog::accept);
    dialog->resize(QSize(660, 500).boundedTo(window->size()));
    dialog->run([=]() -> Result<> {
        if (table->currentRow() < 0)
            return failure("No comment holds those words");
        return use(chat->comments[listed->at(table->currentRow())].time, cut->isChecked());
    });
    fill();
}

void askForSync(QWidget* window, const Recording& recording, const ChatOrigin& origin,
                const std::function<Result<>(const Sync&)>& use)
{
    auto* dialog
        = new FormDialog(window, SyncDialogs::tr("Offset and sync points"),
                         SyncDialogs::tr("The offset is added to the times in the chat file, like 95.5 or -1:02:30. If "
                                         "comments come too late, make it smaller. No label moves."),
                         SyncDialogs::tr("Apply"));
    QLineEdit* offset = dialog->addRow(SyncDialogs::tr("Offset"), new QLineEdit(exactly(recording.sync.shift)));
    QLineEdit* start = dialog->addRow(SyncDialogs::tr("Or the video began"), new QLineEdit);
    start->setPlaceholderText(u"2024-01-05 20:00:00"_s);
    dialog->setRowVisible(start, origin.isWallClock && origin.zero);
    QCheckBox* ends = dialog->addRow(
        {}, new QCheckBox(SyncDialogs::tr("The recording &ends with its video, even if the chat runs on")));
    ends->setChecked(recording.sync.endsWithVideo);
    dialog->setRowVisible(ends, recording.video.exists());

    QTableWidget* points = dialog->addRow({},
                                          plainTable(SyncDialogs::tr("Sync points"),
                                                     {SyncDialogs::tr("Keep from"), SyncDialogs::tr("In the chat file"),
                                                      SyncDialogs::tr("Offset from there on")}));
    QList<QStringList> rows;
    for (const auto& [from, shift] : recording.sync.points)
        rows.append({exactly(from + shift), exactly(from), exactly(shift)});
    fillTable(points, rows);
    points->setColumnWidth(0, 140);
    points->setColumnWidth(1, 130);
    const auto tickAll = [=](Qt::CheckState state) {
        for (int row = 0; row < points->rowCount(); ++row)
            points->item(row, 0)->setCheckState(state);
    };
    tickAll(Qt::Checked);
    dialog->setRowVisible(points, !rows.isEmpty());

    const auto propose = [=](const Sync& sync) {
        offset->setText(exactly(sync.shift));
        ends->setChecked(sync.endsWithVideo);
    };
    auto* reset = new QPushButton(SyncDialogs::tr("As the &files say"));
    reset->setAutoDefault(false);
    dialog->addRow({}, rowOf({reset, nullptr}));
    QObject::connect(reset, &QPushButton::clicked, dialog, [=] {
        propose(alignmentOf(recording.video, recording.chat, origin).sync);
        start->clear();
        tickAll(Qt::Unchecked);
    });
    QObject::connect(start, &QLineEdit::textEdited, dialog, [=] {
        if (const Result<Sync> sync = syncFromStart(origin, start->text().toStdString()))
            propose(*sync);
    });
    offset->selectAll();
    dialog->run([=]() -> Result<> {
        if (!start->text().trimmed().isEmpty())
            UPROAR_CHECK(syncFromStart(origin, start->text().toStdString()));
        UPROAR_TRY(shift,
                   offset->text() == exactly(recording.sync.shift) ? recording.sync.shift
                                                                   : parseTypedTime(offset->text().toStdString()));
        Sync sync{shift, {}, ends->isChecked()};
        for (int row = 0; row < points->rowCount(); ++row) {
            if (points->item(row, 0)->checkState() == Qt::Checked)
                sync.points.push_back(recording.sync.points[row]);
        }
        return use(sync);
    });
}

} // namespace uproar
