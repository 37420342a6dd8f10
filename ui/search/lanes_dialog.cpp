#include "ui/search/lanes_dialog.h"

#include "ui/shell/text.h"
#include "ui/shell/widgets.h"

#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>

namespace uproar {

LanesDialog::LanesDialog(QWidget* window, Session& session, Search& search, SideLanes& lanes)
    : FormDialog(window, tr("Lanes"),
                 tr("Untick a lane to hide it; its data is kept. Ctrl+Enter in the search follows a term, and "
                    "Ctrl+Shift+K adds a table."),
                 tr("OK"))
    , m_session(session)
    , m_search(search)
    , m_lanes(lanes)
    , m_list(addRow({}, new QListWidget))
{
    m_list->setAccessibleName(tr("Lanes"));
    const HiddenLanes& hidden = lanes.getHiddenLanes();
    addLane({Row::Kind::sentiment}, tr("Sentiment"), SideLanes::shows(SideLanes::sentiment));
    addLane({Row::Kind::loudness}, tr("Loudness"), SideLanes::shows(SideLanes::loudness));
    for (const std::string& term : search.followed())
        addLane({Row::Kind::term, term}, tr("Mentions of “%1”").arg(qText(term)), !hidden.terms.contains(term));
    for (const Series& table : lanes.tables())
        addLane({Row::Kind::table, table.name}, tr("The table “%1”").arg(qText(table.name)),
                !hidden.tables.contains(table.name));

    auto* deleteButton = new QPushButton(tr("Delete the selected lane…"));
    deleteButton->setObjectName("deleteLane");
    deleteButton->setAutoDefault(false);
    addRow({}, rowOf({deleteButton, nullptr}));
    connect(deleteButton, &QPushButton::clicked, this, &LanesDialog::confirmDeletion);
    // The rows before these are measured, and have no stored data.
    constexpr int firstStoredRow = 2;
    connect(m_list, &QListWidget::currentRowChanged, deleteButton,
            [deleteButton](int index) { deleteButton->setEnabled(index >= firstStoredRow); });
    m_list->setCurrentRow(0);
    // The rows describe the open recording.
    connect(&session, &Session::recordingClosing, this, &QDialog::reject);
    connect(&session, &Session::projectClosing, this, &QDialog::reject);
    run([this] { return saveVisibility(); });
}

void LanesDialog::addLane(Row row, const QString& text, bool isShown)
{
    m_rows.push_back(std::move(row));
    addTickable(m_list, text, isShown);
}

Result<> LanesDialog::saveVisibility()
{
    HiddenLanes hidden = m_lanes.getHiddenLanes();
    for (int index = 0; const auto& [kind, name] : m_rows) {
        const bool isShown = m_list->item(index++)->checkState() == Qt::Checked;
        std::set<std::string>& hiddenNames = kind == Row::Kind::term ? hidden.terms : hidden.tables;
        if (kind == Row::Kind::sentiment || kind == Row::Kind::loudness)
            m_lanes.setShows(kind == Row::Kind::sentiment ? SideLanes::sentiment : SideLanes::loudness, isShown);
        else if (isShown)
            hiddenNames.erase(name);
        else
            hiddenNames.insert(name);
    }
    std::erase_if(hidden.terms,
                  [this](const std::string& term) { return !std::ranges::contains(m_search.followed(), term); });
    if (m_session.project() != nullptr && hidden != m_lanes.getHiddenLanes()) {
        UPROAR_CHECK(saveHiddenLanes(*m_session.project(), hidden));
        m_session.refresh();
    }
    return {};
}

void LanesDialog::confirmDeletion()
{
    const int index = m_list->currentRow();
    const Row& row = m_rows[index];
    const bool isTable = row.kind == Row::Kind::table;
    auto* box = new QMessageBox(this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(tr("Lanes"));
    box->setTextFormat(Qt::PlainText);
    box->setText(isTable
                     ? tr("Delete the data of the table “%1” from “%2”? This cannot be undone.")
                           .arg(qText(row.name), qText(m_session.recording().name))
                     : tr("Stop following “%1”? Its lane and its column in reports are removed.").arg(qText(row.name)));
    const QPushButton* confirm = box->addButton(isTable ? tr("Delete") : tr("Stop following"), QMessageBox::YesRole);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    connect(confirm, &QPushButton::clicked, this, [this, index] { m_session.succeeded(deleteLane(index)); });
    box->open();
}

Result<> LanesDialog::deleteLane(int index)
{
    if (m_session.project() == nullptr)
        return cancelled();
    const Row row = m_rows[index];
    if (row.kind == Row::Kind::table) {
        UPROAR_CHECK(m_session.project()->setSeries(m_session.recording().id, {row.name}));
    } else {
        std::vector<std::string> terms = m_search.followed();
        std::erase(terms, row.name);
        UPROAR_CHECK(m_search.setFollowed(terms));
    }
    m_rows.erase(m_rows.begin() + index);
    delete m_list->takeItem(index);
    m_list->setCurrentRow(0);
    m_session.refresh();
    return {};
}

} // namespace uproar
