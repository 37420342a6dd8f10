#include "ui/opening/pairing_dialog.h"

#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"
#include "workflow/parts.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QTableWidget>

namespace uproar {

PairingDialog::PairingDialog(QWidget* window, Pairing joined, const std::function<void(const Pairing&)>& use)
    : FormDialog(window, tr("Add recordings"),
                 tr("These files belong together by their names. Untick any recording that you do not want."),
                 tr("Add"))
    , m_joined(std::move(joined))
    , m_summary(addRow({}, plainLabel({})))
    , m_table(addRow({}, plainTable(tr("Pairing"), {tr("Recording"), tr("Video"), tr("Chat")})))
    , m_joins(addRow({}, new QCheckBox(tr("&Join the consecutive parts of a broadcast"))))
{
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_joins->setChecked(true);
    setRowVisible(m_joins, recordingsIn(m_joined).size() < m_joined.pairs.size());
    connect(m_joins, &QCheckBox::toggled, this, &PairingDialog::fill);
    fill();
    resize(QSize(1040, 460).boundedTo(window->size()));
    run([=, this] {
        use(chosen());
        return Result<>();
    });
}

Pairing PairingDialog::pairing() const
{
    Pairing shown = m_joined;
    for (FilePair& pair : shown.pairs)
        pair.continuesAfter = m_joins->isChecked() ? pair.continuesAfter : std::nullopt;
    return shown;
}

Pairing PairingDialog::chosen() const
{
    const Pairing all = pairing();
    Pairing ticked{.errors = all.errors};
    for (int row = 0; const std::span<const FilePair> parts : recordingsIn(all)) {
        if (m_table->item(row, 0)->checkState() == Qt::Checked)
            ticked.pairs.append_range(parts);
        row += static_cast<int>(parts.size());
    }
    return ticked;
}

void PairingDialog::fill()
{
    const Pairing all = pairing();
    const auto fileName = [](const std::string& path, const QString& none) {
        return path.empty() ? none : QFileInfo(qText(path)).fileName();
    };
    const std::vector<std::span<const FilePair>> recordings = recordingsIn(all);
    QList<QStringList> rows;
    for (const std::span<const FilePair> parts : recordings) {
        for (int number = 1; const FilePair& pair : parts)
            rows.append({number++ == 1 ? qText(nameOf(parts)) : tr("↳ part %1").arg(number - 1),
                         fileName(pair.video, tr("No video")), fileName(pair.chat, tr("No chat"))});
    }
    fillTable(m_table, rows);
    for (int row = 0; const FilePair& pair : all.pairs) {
        if (!pair.continuesAfter)
            m_table->item(row, 0)->setCheckState(Qt::Checked);
        else
            m_table->item(row, 0)->setForeground(palette().color(role::quiet));
        for (const auto& [column, path] : {std::pair(1, pair.video), std::pair(2, pair.chat)}) {
            if (path.empty())
                m_table->item(row, column)->setForeground(palette().color(role::moment));
            else
                m_table->item(row, column)->setToolTip(plainToolTip(qText(path)));
        }
        ++row;
    }
    m_table->setCurrentCell(0, 0);
    const auto lacking = std::ranges::count_if(all.pairs, [](const FilePair& pair) { return pair.chat.empty(); });
    m_summary->setText(lacking == 0
                           ? tr("Recordings: %L1").arg(recordings.size())
                           : tr("Recordings: %L1   ·   Videos without chat: %L2").arg(recordings.size()).arg(lacking));
}

} // namespace uproar
