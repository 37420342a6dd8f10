#include "ui/library/library_commands.h"

#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "ui/shell/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>

namespace uproar {

LibraryCommands::LibraryCommands(Session& session, Library& library, AnalysisQueue& queue, Commands& commands,
                                 QWidget* window)
    : m_session(session)
    , m_library(library)
    , m_window(window)
{
    const auto add
        = [&](Commands::Group group, const QString& text, const QList<QKeySequence>& keys, std::function<void()> run) {
              QAction* action = commands.add(group, text, keys, std::move(run));
              action->setAutoRepeat(false);
              session.enableWithProject(action);
              return action;
          };
    const auto addForRecording
        = [&](const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& run) {
              forRecording << add(Commands::library, text, keys, [this, run] {
                  if (!m_session.recording().id.empty())
                      run();
              });
          };
    add(Commands::library, tr("Open the most unreviewed"), {Qt::Key_U}, [this] { openMostUnreviewed(); });
    filter = add(Commands::library, tr("Filter…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_F}, [this] { askFilter(); });
    addForRecording(tr("Name its channel…"), {Qt::Key_F2}, [this] { askChannel(); });
    addForRecording(tr("Archive, or bring back"), {Qt::CTRL | Qt::SHIFT | Qt::Key_A}, [this] {
        shelve(m_session.recording(), m_session.recording().shelf == Shelf::listed ? Shelf::archived : Shelf::listed);
    });
    addForRecording(tr("Remove…"), {Qt::CTRL | Qt::Key_Delete}, [this] { askRemoval(); });
    add(Commands::file, tr("Cache size…"), {}, [this] {
        m_session.work(
            [cache = m_session.cache()](Project&, const Job&) -> Result<double> {
                return static_cast<double>(cache.trim(std::numeric_limits<std::int64_t>::max(), {})) / 1e9;
            },
            [this](double size) { askCacheLimit(size); });
    });
    add(Commands::model, tr("Go on with the queue"), {Qt::SHIFT | Qt::Key_F5}, [&queue] { queue.setPaused(false); });
}

void LibraryCommands::openMostUnreviewed()
{
    std::vector<const Recording*> others = m_library.shown();
    std::erase_if(others, [this](const Recording* recording) { return recording->id == m_session.recording().id; });
    const auto unreviewed = [this](const Recording* recording) { return m_library.entryOf(recording->id).unreviewed; };
    if (const auto most = std::ranges::max_element(others, {}, unreviewed);
        most != others.end() && unreviewed(*most) > 0)
        m_session.openRecording((*most)->id);
    else
        Q_EMIT m_session.newsArrived(tr("No other recording that has been analysed has unreviewed moments."));
}

void LibraryCommands::askFilter()
{
    auto* dialog = new FormDialog(m_window, tr("Filter the recordings"),
                                  tr("Searches and exports cover the recordings that are shown."), tr("Show"));
    QStringList channels;
    for (const Recording& recording : m_session.recordings())
        channels << qText(m_library.entryOf(recording.id).airing.channel);
    channels.removeAll(QString());
    channels.removeDuplicates();
    channels.sort(Qt::CaseInsensitive);
    QComboBox* channel = dialog->addRow(tr("Channel"), new QComboBox);
    channel->addItem(tr("All channels"));
    channel->addItems(channels);
    channel->setCurrentIndex(1 + static_cast<int>(channels.indexOf(qText(m_library.filter().channel))));
    const auto addDay = [dialog](const QString& label, QDate day) {
        QLineEdit* field = dialog->addRow(label, new QLineEdit(day.toString(Qt::ISODate)));
        field->setPlaceholderText(tr("Any, or a day such as %1").arg(QDate::currentDate().toString(Qt::ISODate)));
        return field;
    };
    const QLineEdit* first = addDay(tr("From"), m_library.filter().from);
    const QLineEdit* last = addDay(tr("To"), m_library.filter().to);
    QCheckBox* archive = dialog->addRow({}, new QCheckBox(tr("Show the archive")));
    archive->setChecked(m_library.filter().shelf == Shelf::archived);
    dialog->run([=, this]() -> Result<> {
        UPROAR_TRY(from, parseDay(first->text().toStdString()));
        UPROAR_TRY(to, parseDay(last->text().toStdString()));
        m_library.setFilter({channels.value(channel->currentIndex() - 1).toStdString(), from, to,
                             archive->isChecked() ? Shelf::archived : Shelf::listed});
        return {};
    });
}

void LibraryCommands::askChannel()
{
    const std::string id = m_session.recording().id;
    askText(m_window, tr("Channel"), tr("The channel of “%1”:").arg(m_session.nameOf(id)),
            qText(m_library.entryOf(id).airing.channel), [=, this](const QString& text) -> Result<> {
                if (m_session.project() == nullptr)
                    return {};
                UPROAR_TRY(roles, m_session.project()->roles());
                UPROAR_CHECK(m_session.project()->setRole(id, {text.simplified().toStdString(), roles[id].isPinned}));
                m_library.reload();
                return {};
            });
}

void LibraryCommands::askRemoval()
{
    ask(m_window,
        tr("Remove “%1” from the project, and erase its comments there? Its video and chat files stay where they are. "
           "Its verdicts and labels come back if you add them again.")
            .arg(qText(m_session.recording().name)),
        {tr("Remove"), [this, recording = m_session.recording()] { shelve(recording, Shelf::removed); }});
}

void LibraryCommands::shelve(const Recording& recording, Shelf shelf)
{
    const std::vector<const Recording*> shown = m_library.shown();
    const auto own = std::ranges::find(shown, recording.id, &Recording::id);
    std::string neighbour;
    if (own != shown.end() && shown.size() > 1)
        neighbour = (*(own + 1 == shown.end() ? own - 1 : own + 1))->id;
    const std::array news{tr("“%1” is back in the library."),
                          tr("Archived “%1”. The filter, Ctrl+Shift+F, shows the archive."), tr("Removed “%1”.")};
    m_session.work(
        [=](Project& project, const Job&) { return project.setShelf(recording, shelf).transform([] { return true; }); },
        [=, this](bool) {
            m_session.openRecording(neighbour);
            if (shelf == Shelf::removed) // its analysis has only now been cancelled, and may have reached the cache
                m_session.work(
                    [](Project& project, const Job&) {
                        return Workspace::open(project.path()).transform([](const Workspace& workspace) {
                            return trimCache(workspace);
                        });
                    },
                    [](double) {});
            Q_EMIT m_session.newsArrived(news[std::to_underlying(shelf)].arg(qText(recording.name)));
        });
}

void LibraryCommands::askCacheLimit(double size)
{
    auto* dialog = new FormDialog(m_window, tr("Cache size"),
                                  tr("The cache holds %L1 GB that can be computed again. Over its limit, what has gone "
                                     "unused the longest is deleted: "
                                     "playable copies of videos first, and scores last.")
                                      .arg(size, 0, 'f', 2),
                                  tr("Set"));
    const QDoubleSpinBox* limit
        = dialog->addRow(tr("Limit"), numberBox(0.01, 100000, cacheLimitOf(*m_session.project()), tr(" GB")));
    dialog->run([=, this]() -> Result<> {
        if (m_session.project() == nullptr)
            return {};
        m_session.work(
            [gigabytes = limit->value()](Project& project, const Job&) {
                return setCacheLimit(project, gigabytes)
                    .and_then([&] { return Workspace::open(project.path()); })
                    .transform([](const Workspace& workspace) { return trimCache(workspace); });
            },
            [this](double left) { Q_EMIT m_session.newsArrived(tr("The cache holds %L1 GB.").arg(left, 0, 'f', 2)); });
        return {};
    });
}

} // namespace uproar
