#include "ui/study/assign_dialog.h"

#include "ui/shell/text.h"
#include "ui/shell/widgets.h"
#include "workflow/typed_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTableWidget>

namespace uproar {

AssignDialog::AssignDialog(Session& session, QWidget* window, const Use& use)
    : FormDialog(
          window, tr("Assign"),
          tr("Each person gets one file with the chat and the codebook, and no scores or other labels. Send the videos "
             "separately. A file that is there already is updated, and keeps its work."),
          tr("Write the files"))
    , m_session(session)
    , m_recordings(session.recordings())
    , m_people(addRow(tr("Assessors"), new QListWidget))
    , m_work(addRow(tr("Work"), new QComboBox))
    , m_table(addRow(tr("Recordings"), new QTableWidget(static_cast<int>(m_recordings.size()), 3)))
    , m_pilot(addRow(tr("Pilot round"), new QCheckBox(tr("This is the pilot, which snapshots leave out"))))
    , m_folder(new QLineEdit)
{
    bool hasWork = false;
    for (const Assessor& assessor : session.study().assessors) {
        addTickable(m_people, qText(assessor.name), true);
        for (const Range& range : session.project()->rangesOf(assessor.name).value_or(std::vector<Range>()))
            hasWork = hasWork || !std::ranges::contains(session.study().pilot, range);
    }
    m_people->setFixedHeight((std::min(m_people->count(), 6) * m_people->sizeHintForRow(0)) + 6);
    m_work->addItems({tr("Every recording, whole"), tr("What each has now, with the present codebook"),
                      tr("The recordings and ranges chosen below")});
    addRecordings();
    addFolder();

    const auto showWork = [this] {
        m_table->setEnabled(m_work->currentIndex() == chosen);
        m_pilot->setEnabled(m_work->currentIndex() == chosen);
    };
    connect(m_work, &QComboBox::currentIndexChanged, this, showWork);
    m_work->setCurrentIndex(hasWork ? asBefore : everything);
    showWork();
    resize(720, 560);
    run([=, this] { return requests().transform(use); });
}

void AssignDialog::addRecordings()
{
    m_table->setHorizontalHeaderLabels({tr("Recording"), tr("Length"), tr("Only these ranges, such as 10:00-40:00")});
    m_table->verticalHeader()->hide();
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->setColumnWidth(0, 220);
    m_table->setColumnWidth(1, 80);
    m_table->setShowGrid(false);
    m_table->setTabKeyNavigation(false);
    m_table->setEditTriggers(QAbstractItemView::AllEditTriggers);
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const std::array texts{qText(m_recordings[row].name), qText(m_recordings[row].watchable().end), QString()};
        for (int column = 0; column < std::ssize(texts); ++column) {
            auto* item = new QTableWidgetItem(texts[column]);
            item->setFlags(item->flags().setFlag(Qt::ItemIsEditable, column == 2));
            m_table->setItem(row, column, item);
        }
        m_table->item(row, 0)->setCheckState(Qt::Unchecked);
    }
    connect(m_table, &QTableWidget::cellChanged, this, [this](int row, int column) {
        if (column == 2 && !m_table->item(row, column)->text().isEmpty())
            m_table->item(row, 0)->setCheckState(Qt::Checked);
    });
}

void AssignDialog::addFolder()
{
    const QString last = qText(m_session.recall("assignments"));
    m_folder->setText(last.isEmpty() ? QFileInfo(qText(m_session.project()->path())).dir().filePath(tr("assignments"))
                                     : last);
    m_folder->setAccessibleName(tr("Folder"));
    auto* browse = new QPushButton(tr("Choose…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this,
            [this] { pickFolder(this, tr("Folder"), [this](const QString& path) { m_folder->setText(path); }); });
    addRow(tr("Folder"), rowOf({m_folder, browse}));
}

Result<std::vector<Range>> AssignDialog::chosenRanges() const
{
    std::vector<Range> ranges;
    for (int row = 0; row < m_table->rowCount(); ++row) {
        if (m_table->item(row, 0)->checkState() != Qt::Checked)
            continue;
        UPROAR_TRY(own, parseRanges(m_table->item(row, 2)->text().toStdString(), m_recordings[row]));
        ranges.append_range(own);
    }
    if (ranges.empty())
        return failure("Tick at least one recording");
    return ranges;
}

Result<std::vector<AssignRequest>> AssignDialog::requests() const
{
    m_table->setCurrentItem(nullptr); // commits a range that is still being typed
    const int work = m_work->currentIndex();
    UPROAR_TRY(ranges, work == chosen ? chosenRanges() : std::vector<Range>());
    const QDir folder(m_folder->text());
    std::vector<AssignRequest> requests;
    for (int row = 0; row < m_people->count(); ++row) {
        if (m_people->item(row)->checkState() != Qt::Checked)
            continue;
        const std::string name = m_people->item(row)->text().toStdString();
        UPROAR_TRY(own, work == asBefore ? m_session.project()->rangesOf(name) : ranges);
        const QString file = qText(asFileName(stemOf(m_session.project()->path()) + '-' + name) + ".uproar");
        requests.push_back(
            {name, folder.absoluteFilePath(file).toStdString(), own, work == chosen && m_pilot->isChecked()});
    }
    if (requests.empty())
        return failure("Tick at least one assessor");
    if (!folder.mkpath(folder.absolutePath()))
        return failure("Could not create the folder %1", folder.path().toStdString());
    m_session.remember("assignments", folder.absolutePath().toStdString());
    return requests;
}

} // namespace uproar
