#include "ui/exchange/moment_export_dialog.h"

#include "ui/shell/text.h"
#include "ui/shell/widgets.h"
#include "workflow/file_names.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QStandardPaths>

namespace uproar {
namespace {

enum ExportScope { openRecording, shownRecordings, tickedRecordings };
enum ExportCut { exactCut, cutWithBullets, copiedCut };

/// Nobody would look beside the default project.
QDir folderForExports(const std::string& beside)
{
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    if (beside.starts_with(dataFolder()))
        return documents.exists() ? documents : QDir::home();
    return QFileInfo(qText(beside)).absoluteDir();
}

} // namespace

MomentExportDialog::MomentExportDialog(QWidget* window, Session& session, const Library& library,
                                       const MomentRequest& last)
    : FormDialog(window, tr("Export moments"),
                 tr("The export runs in the background. It asks before it replaces a file."), tr("Export"))
    , m_open(session.recording())
    , m_project(qText(stemOf(session.project()->path())))
    , m_folder(folderForExports(last.output.empty() ? session.project()->path() : last.output))
    , m_count(last.count)
    , m_format(addRow(tr("Format"), new QComboBox))
    , m_scope(addRow(tr("Recordings"), new QComboBox))
    , m_ticked(addRow(tr("Tick with Space"), new QListWidget))
    , m_choice(addRow(tr("Moments"), new QComboBox))
    , m_tag(addRow(tr("With the tag"), new QLineEdit))
    , m_cut(addRow(tr("Cut"), new QComboBox))
    , m_margins{numberBox(0, 600, toSeconds(last.before), tr(" s before")),
                numberBox(0, 600, toSeconds(last.after), tr(" s after"))}
    , m_marginRow(addRow(tr("Add to each"), rowOf({m_margins[0], m_margins[1]})))
    , m_title(addRow(tr("Title"), new QLineEdit))
    , m_names(addRow({}, new QCheckBox(tr("Include viewers' names"))))
    , m_path(new QLineEdit)
{
    m_format->addItems({tr("HTML report"), tr("PDF report"), tr("Spreadsheet (CSV for Excel)"),
                        tr("Clips, a file each"), tr("Reel of all clips"), tr("WebVTT"), tr("YouTube chapters"),
                        tr("EDL"), tr("OpenTimelineIO"), tr("LosslessCut CSV")});
    m_format->setCurrentIndex(std::to_underlying(last.format));
    for (const Recording* recording : library.shown()) {
        if (recording->isLive() || library.entryOf(recording->id).isKeptBlind)
            continue;
        m_shown.push_back(*recording);
        addTickable(m_ticked, qText(recording->name),
                    last.recordings.empty() ? recording->id == m_open.id
                                            : std::ranges::contains(last.recordings, recording->id));
    }
    m_ticked->setCurrentRow(0);
    m_ticked->setMaximumHeight(150);
    m_scope->addItems(
        {tr("The open one"), tr("All that the library shows: %L1").arg(m_shown.size()), tr("Some of those…")});
    m_choice->addItems({tr("The kept ones, or the best %L1 where none is kept").arg(m_count), tr("The kept ones only"),
                        tr("The kept ones, and the unreviewed of the best %L1").arg(m_count),
                        tr("All, with their verdicts")});
    m_choice->setCurrentIndex(std::to_underlying(last.choice));
    m_tag->setPlaceholderText(tr("Any"));
    m_cut->addItems(
        {tr("To the frame"), tr("To the frame, with bullet comments"), tr("Fast copy, from the key frame before")});
    m_cut->setCurrentIndex(last.copies ? copiedCut : int{last.burnsBullets});
    m_margins[0]->setAccessibleName(tr("Seconds before"));
    m_margins[1]->setAccessibleName(tr("Seconds after"));
    m_title->setPlaceholderText(tr("The recording's or the project's name"));
    m_path->setAccessibleName(tr("Path"));
    QPushButton* browseButton = pushButton(tr("Browse…"));
    addRow(tr("Save as"), rowOf({m_path, browseButton}));
    setTabOrder(m_names, m_path);
    setTabOrder(m_path, browseButton);

    connect(browseButton, &QPushButton::clicked, this, &MomentExportDialog::browse);
    for (const QComboBox* box : {m_format, m_scope})
        connect(box, &QComboBox::currentIndexChanged, this, &MomentExportDialog::adapt);
    connect(m_ticked, &QListWidget::itemChanged, this, &MomentExportDialog::adapt);
    layout()->setSizeConstraints(QLayout::SetDefaultConstraint, QLayout::SetFixedSize);
    adapt();
}

MomentFormat MomentExportDialog::format() const
{
    return static_cast<MomentFormat>(m_format->currentIndex());
}

std::vector<Recording> MomentExportDialog::chosen() const
{
    std::vector<Recording> chosen;
    if (m_scope->currentIndex() == openRecording && !m_open.id.empty())
        chosen.push_back(m_open);
    for (int row = 0; m_scope->currentIndex() != openRecording && row < m_ticked->count(); ++row) {
        if (m_scope->currentIndex() == shownRecordings || m_ticked->item(row)->checkState() == Qt::Checked)
            chosen.push_back(m_shown[row]);
    }
    return chosen;
}

bool MomentExportDialog::isFolder() const
{
    return format() == MomentFormat::clips || (isForOneRecording(format()) && chosen().size() > 1);
}

void MomentExportDialog::adapt()
{
    using enum MomentFormat;
    const auto is
        = [this](std::initializer_list<MomentFormat> formats) { return std::ranges::contains(formats, format()); };
    setRowVisible(m_ticked, m_scope->currentIndex() == tickedRecordings);
    setRowVisible(m_cut, is({clips, reel}));
    setRowVisible(m_marginRow, is({clips, reel, edl, otio, losslessCut}));
    setRowVisible(m_title, is({html, pdf, edl, otio}));
    setRowVisible(m_names, is({html, pdf, moments, clips, reel}));
    if (m_path->isModified())
        return;
    const std::vector<Recording> recordings = chosen();
    const QString stem = recordings.size() == 1 ? qText(asFileName(recordings.front().name)).left(70) : m_project;
    const QString kind = is({html, pdf}) ? tr("report") : qText(momentFormatNames[m_format->currentIndex()]);
    m_path->setText(
        m_folder.filePath(stem + u'-' + kind + qText(isFolder() ? "" : momentFormatEndings[m_format->currentIndex()])));
}

void MomentExportDialog::browse()
{
    const auto take = [this](const QString& path) {
        m_path->setText(path);
        m_path->setModified(true);
    };
    isFolder() ? pickFolder(this, windowTitle(), take) : pickNewFile(this, windowTitle(), m_path->text(), take);
}

Result<MomentRequest> MomentExportDialog::request() const
{
    const auto secondsOf = [this](std::size_t side) {
        return m_marginRow->isVisible() ? fromSeconds(m_margins[side]->value()) : MediaTime{};
    };
    const int cut = m_cut->isVisible() ? m_cut->currentIndex() : exactCut;
    QString path = m_path->text().trimmed();
    if (path.isEmpty() || chosen().empty())
        return failure(path.isEmpty() ? "Say where to save it" : "No recording is chosen");
    if (cut == copiedCut && format() == MomentFormat::reel)
        return failure("A reel cannot be copied. Cut it to the frame");
    if (!isFolder() && QFileInfo(path).suffix().isEmpty())
        path += qText(momentFormatEndings[m_format->currentIndex()]);
    return MomentRequest{.format = format(),
                         .output = QDir::cleanPath(m_folder.absoluteFilePath(path)).toStdString(),
                         .recordings
                         = chosen() | std::views::transform(&Recording::id) | std::ranges::to<std::vector>(),
                         .choice = static_cast<MomentRequest::Choice>(m_choice->currentIndex()),
                         .count = m_count,
                         .tag = m_tag->text().simplified().toStdString(),
                         .before = secondsOf(0),
                         .after = secondsOf(1),
                         .title = m_title->text().simplified().toStdString(),
                         .copies = cut == copiedCut,
                         .burnsBullets = cut == cutWithBullets,
                         .namesViewers = m_names->isVisible() && m_names->isChecked()};
}

} // namespace uproar
