#include "ui/live/live_commands.h"

#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "ui/shell/widgets.h"

#include <QApplication>
#include <QLineEdit>
#include <QPushButton>

using namespace std::chrono_literals;

namespace uproar {
namespace {

/// A field for an address or a path, with a button that picks a file.
QLineEdit* addSourceRow(FormDialog* dialog, const QString& label, const QString& example)
{
    auto* field = new QLineEdit;
    field->setAccessibleName(label);
    field->setPlaceholderText(example);
    field->setMinimumWidth(field->fontMetrics().horizontalAdvance(example) + 40);
    auto* browse = new QPushButton(LiveCommands::tr("File…"));
    browse->setAutoDefault(false);
    QObject::connect(browse, &QPushButton::clicked, field,
                     [=] { pickFile(dialog, label, {}, [field](const QString& path) { field->setText(path); }); });
    dialog->addRow(label, rowOf({field, browse}));
    return field;
}

} // namespace

LiveCommands::LiveCommands(Session& session, LabelDocument& document, Player& player, Opener& opener,
                           Commands& commands, QWidget* window)
    : m_session(session)
    , m_document(document)
    , m_player(player)
    , m_opener(opener)
    , m_window(window)
{
    start
        = commands.add(Commands::live, tr("Watch a live stream…"), {Qt::CTRL | Qt::Key_L}, [this] { askForSource(); });
    goLive = commands.add(Commands::live, tr("Back to live"), {Qt::Key_End}, [this] {
        Q_EMIT showing();
        m_player.goLive();
    });
    toAlert = commands.add(Commands::live, tr("To the last alert"), {Qt::Key_V}, [this] { jumpToAlert(); });
    stop = commands.add(Commands::live, tr("Stop recording…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_L},
                        [this] { askToStop(); });

    connect(&opener, &Opener::streamNamed, this, [this](const QString& source, const QString& chat) {
        m_session.succeeded(watch({source.toStdString(), chat.toStdString()}));
    });
    connect(&session, &Session::recordingOpened, this, [this] {
        m_chat.follow({});
        enable();
    });
    connect(&session, &Session::liveOpened, this, &LiveCommands::showOpenStream);
    connect(&m_streams, &LiveStreams::changed, this, &LiveCommands::enable);
    connect(&m_streams, &LiveStreams::advanced, this, &LiveCommands::show);
    connect(&m_streams, &LiveStreams::begun, this,
            [this](const LiveStreams::Stream& stream, const std::string& before) {
                const bool isWanted = before.empty()
                    || (before == m_session.recording().id && m_player.now() + 30s > m_player.duration());
                if (isWanted && !m_document.start() && open(stream.projectPath, stream.news.recording.id)
                    && stream.news.recording.isLive())
                    m_player.goLive();
            });
    connect(&m_streams, &LiveStreams::momentFound, this, &LiveCommands::raise);
    connect(&m_streams, &LiveStreams::ended, this, [this](const LiveStreams::Stream& stream) {
        const Recording& recording = stream.news.recording;
        Q_EMIT m_session.newsArrived(tr("“%1” has ended after %2, and is now an ordinary recording.")
                                         .arg(qText(recording.name), qText(recording.duration())));
    });
    connect(&m_streams, &LiveStreams::problemFound, this,
            [this](const Message& problem) { m_session.report({problem}); });
    connect(&m_desktop, &DesktopAlerts::clicked, this, [this] {
        m_window->raise();
        m_window->activateWindow();
        toAlert->trigger();
    });
    enable();
}

Result<> LiveCommands::watch(const LiveRequest& request)
{
    UPROAR_CHECK(checkRequest(request));
    UPROAR_CHECK(m_session.project() != nullptr ? refuseAssignment(*m_session.project()) : Result<>());
    m_streams.watch(m_opener.projectForMedia(), request);
    return {};
}

void LiveCommands::setBlind(bool isBlind)
{
    m_isBlind = isBlind;
    enable();
}

void LiveCommands::enable()
{
    const bool isLive = m_streams.find(m_session.recording().id) != nullptr;
    const auto isConnecting = [](const LiveStreams::Stream* stream) { return stream->news.recording.id.empty(); };
    goLive->setEnabled(isLive);
    stop->setEnabled(isLive || std::ranges::any_of(m_streams.all(), isConnecting));
    toAlert->setEnabled(!m_alerts.empty() && !m_isBlind);
}

void LiveCommands::askForSource()
{
    auto* dialog = new FormDialog(
        m_window, tr("Watch a live stream"),
        tr("It is recorded beside the project and scored as it comes. A Twitch page brings its chat along, and a "
           "recorder's video the chat file of its name."),
        tr("Watch"));
    QLineEdit* source
        = addSourceRow(dialog, tr("Stream"), tr("A channel's page, an address, or a recorder's file or folder"));
    QLineEdit* chat = addSourceRow(dialog, tr("Chat"), tr("Optional: twitch:channel, or a recorder's file"));
    QLineEdit* name = dialog->addRow(tr("Name"), new QLineEdit);
    name->setPlaceholderText(tr("Optional"));
    const auto textOf = [](const QLineEdit* field) { return field->text().trimmed().toStdString(); };
    dialog->run([=, this] { return watch({textOf(source), textOf(chat), textOf(name)}); });
    source->setFocus();
}

void LiveCommands::askToStop()
{
    const Recording& recording = m_session.recording();
    if (m_streams.find(recording.id) == nullptr)
        m_streams.stop({});
    else
        ask(m_window, tr("Stop recording “%1”? What has been recorded is kept.").arg(qText(recording.name)),
            {tr("Stop"), [this, id = recording.id] { m_streams.stop(id); }});
}

void LiveCommands::showOpenStream()
{
    const LiveStreams::Stream* stream = m_streams.find(m_session.recording().id);
    if (stream == nullptr)
        return;
    m_player.setLive(stream->news.tape);
    m_chat.follow(stream->news.journal);
    m_session.setAnalysis(stream->news.analysis);
    if (!m_isBlind) // an assessor goes on where they were
        m_player.goLive();
}

void LiveCommands::show(const LiveStreams::Stream& stream, bool hasNewScores)
{
    const LiveNews& news = stream.news;
    const bool isOpen = news.recording.id == m_session.recording().id;
    if (isOpen)
        m_chat.follow(news.recording.isLive() ? news.journal : nullptr);
    if (isOpen && hasNewScores)
        m_session.setAnalysis(news.analysis);
    m_session.showGrowth(news.recording, news.journal);
}

bool LiveCommands::open(const std::string& projectPath, const std::string& recording)
{
    if ((m_session.project() == nullptr || m_session.project()->path() != projectPath)
        && !m_session.openProject(projectPath))
        return false;
    Q_EMIT showing();
    if (m_session.recording().id != recording)
        m_session.openRecording(recording);
    return m_session.recording().id == recording;
}

void LiveCommands::raise(const LiveStreams::Stream& stream, const Moment& moment)
{
    const Recording& recording = stream.news.recording;
    const bool isOld = recording.duration() - moment.raised > 2min; // in what a recorder had written before
    if (m_isBlind || isOld || moment.kind > MomentKind::picture)
        return;
    if (std::exchange(m_hasSeenAll, false))
        m_alerts.clear();
    m_alerts.push_back({stream.projectPath, recording.id, moment.span.begin});
    m_session.readSoon(
        [path = stream.projectPath, id = recording.id, assessor = m_document.assessor()](Project&) {
            return Project::open(path).and_then([&](Project project) { return project.expose(id, assessor); });
        },
        [this](const Result<>& noted) { m_session.succeeded(noted); });

    const QString title = tr("%1 at %2").arg(qText(recording.name), qText(moment.span.begin));
    const QString text = moment.typicalComment.empty()
        ? qText(listOf(moment.reason))
        : tr("%1: “%2”").arg(qText(listOf(moment.reason)), qText(excerpt(moment.typicalComment)));
    Q_EMIT alerted(tr("%1 – %2. V jumps there.").arg(title, text));
    m_desktop.show(title, text);
    QApplication::alert(m_window);
    enable();
}

void LiveCommands::jumpToAlert()
{
    const Alert alert = m_alerts.back();
    m_hasSeenAll = m_alerts.size() == 1;
    if (!m_hasSeenAll)
        m_alerts.pop_back();
    if (!open(alert.projectPath, alert.recording))
        return;
    m_player.seek(alert.start);
    m_player.setPlaying(true);
}

} // namespace uproar
