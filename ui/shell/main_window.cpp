#include "ui/shell/main_window.h"

#include "ui/agreement/agreement_page.h"
#include "ui/agreement/queue_panel.h"
#include "ui/opening/chat_question_dialog.h"
#include "ui/opening/pairing_dialog.h"
#include "ui/player/video_view.h"
#include "ui/search/search_box.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/notices.h"
#include "ui/shell/text.h"
#include "ui/timeline/timeline.h"
#include "workflow/coverage.h"
#include "workflow/language.h"

#include <QApplication>
#include <QDir>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QWindow>

namespace uproar {

namespace {

QString rememberedAssessor()
{
    return QSettings().value("assessor", QDir::home().dirName()).toString();
}

} // namespace

MainWindow::MainWindow(const QString& assessor)
    : m_invited(assessor)
{
    // Qt would share large fills with a pool of threads, and painting would wait for those behind every job.
    qputenv("QT_NO_GUI_THREADPOOL", "1");
    setWindowTitle(QStringLiteral("Uproar"));
    setAcceptDrops(true);
    addModeCommands();
    buildLayout();
    addNavigationCommands();
    addViewCommands();
    connectSession();
    connectLive();

    resize(QSize(1360, 860).boundedTo(screen()->availableSize() - QSize(0, 40)));
    restoreGeometry(QSettings().value("window/geometry").toByteArray());
    m_columns->restoreState(QSettings().value("window/side").toByteArray());
    m_stage->restoreState(QSettings().value("window/stage").toByteArray());
    setAssessor(assessor.isEmpty() ? rememberedAssessor() : assessor);
    setMode(assessor.isEmpty() ? Mode::review : Mode::label);
}

MainWindow::~MainWindow()
{
    // The widgets refer to this object's members, so they must go first, and must not be told about it.
    for (QObject* sender : std::initializer_list<QObject*>{
             &m_session, &m_player, &m_document, &m_live.streams(), &m_session.analysing(), &m_session.adding(),
             &m_session.training(), &m_session.evaluating(), &m_session.installing(), &m_desk.review, &m_desk.library,
             &m_desk.queue, &m_desk.search, &m_desk.lanes})
        sender->blockSignals(true);
    while (auto* child = findChild<QWidget*>(Qt::FindDirectChildrenOnly))
        delete child;
}

void MainWindow::connectSession()
{
    connect(&m_session, &Session::problemFound, m_notices, &Notices::showProblem);
    connect(&m_session, &Session::newsArrived, m_notices, &Notices::showNews);
    connect(&m_backboneCommands, &BackboneCommands::installed, m_notices, &Notices::dismissAll);
    connect(&m_session, &Session::projectOpened, this, &MainWindow::onProjectOpened);
    connect(&m_session, &Session::projectClosed, this, &MainWindow::onProjectClosed);
    connect(&m_session, &Session::recordingClosing, this, &MainWindow::savePosition);
    connect(&m_session, &Session::recordingOpened, this, &MainWindow::onRecordingOpened);
    connect(&m_session, &Session::added, this, [this] { m_player.setPlaying(m_mode != Mode::label); });
    connect(&m_session, &Session::chatLoaded, this, [this] { m_video->overlay().setChat(m_session.chat()); });
    connect(&m_session, &Session::syncChanged, this,
            [this] { m_player.setDuration(m_session.recording().duration()); });
    connect(&m_syncCommands, &SyncCommands::changed, m_notices, &Notices::showState);
    connect(&m_session, &Session::videoPrepared, this,
            [this](const QString& path) { m_player.setVideo(path, m_session.recording().video.end); });
    connect(&m_player, &Player::failed, this, [this](const QString& reason) {
        m_notices->showProblem(tr("Could not play %1: %2").arg(qText(m_session.recording().video.path), reason));
    });
    connect(&m_opener, &Opener::projectChosen, this, &MainWindow::resume);
    connect(&m_opener, &Opener::labelsDropped, &m_labelFiles, &LabelFiles::importFile);
    connect(&m_opener, &Opener::projectsDropped, &m_studyCommands, &StudyCommands::merge);
    connect(&m_opener, &Opener::modelDropped, &m_modelCommands, &ModelCommands::importFrom);
    connect(&m_opener, &Opener::videosDropped, &m_recovery, &Recovery::relinkAmong);
    const auto reopen = [this](const QString& path) { m_opener.open({path}); };
    connect(&m_recovery, &Recovery::restored, this, reopen);
    connect(&m_upkeep, &Upkeep::replaced, this, reopen);
    connect(
        &m_document, &LabelDocument::blindnessKept, this,
        [this] {
            const Mode wanted = m_mode;
            const bool assisted = m_assisted->isChecked();
            setMode(Mode::label);
            requestMode(wanted, assisted);
        },
        Qt::QueuedConnection);
    connect(&m_document, &LabelDocument::startChanged, this, [this] {
        if (isFullScreen()) // the panel is hidden
            m_notices->showNews(m_document.start() ? tr("Begun at %1.").arg(qText(*m_document.start()))
                                                   : tr("No label is under way."));
    });
    connect(&m_session, &Session::studyChanged, this, [this] { setAssessor(qText(m_document.assessor())); });
    connect(&m_desk.verdicts, &ReviewCommands::said, m_notices, &Notices::showState);
    connect(m_searchBox, &SearchBox::said, m_notices, &Notices::showState);
    connect(m_topBar, &TopBar::assessorChosen, this, &MainWindow::chooseAssessor);
    connect(m_topBar, &TopBar::modeChosen, this, [this](Mode mode) {
        if (mode != m_mode)
            requestMode(mode, false);
    });
    connect(m_assisted, &QAction::triggered, this,
            [this](bool assisted) { m_mode == Mode::queue ? showMode() : requestMode(Mode::label, assisted); });

    auto* bookmark = new QTimer(this); // so that a crash loses the place by no more than this
    bookmark->start(std::chrono::seconds(3));
    connect(bookmark, &QTimer::timeout, this, &MainWindow::savePosition);
}

void MainWindow::connectLive()
{
    connect(&m_session, &Session::recordingGrew, this,
            [this] { m_player.grow(m_session.recording().duration(), m_session.recording().gaps()); });
    connect(&m_session, &Session::chatGrew, this,
            [this](int dropped) { m_video->overlay().extendChat(m_session.chat(), dropped); });
    connect(&m_live, &LiveCommands::alerted, m_notices, &Notices::showState);
    connect(&m_live, &LiveCommands::showing, this, [this] {
        if (m_mode != Mode::label && m_mode != Mode::review)
            requestMode(Mode::review, false);
    });
}

void MainWindow::onProjectOpened()
{
    const bool isAssignment = !m_session.assignee().empty();
    m_topBar->showAssignment(isAssignment);
    m_commands.setEnabled(Commands::model, !isAssignment);
    setAssessor(m_invited.isEmpty() ? rememberedAssessor() : m_invited);
    // Not from an assignment: a lead who tries one out must not go on under that name, and so end its bearer's
    // blindness.
    if (!isAssignment)
        QSettings().setValue("assessor", qText(m_document.assessor()));
    std::string left = m_session.recall("mode/" + m_document.assessor());
    const bool isListed = std::ranges::contains(m_session.study().assessors, m_document.assessor(), &Assessor::name);
    if (isAssignment || !m_invited.isEmpty() || (left.empty() && isListed))
        left = "blind";
    if (left == "agreement" || left == "models")
        setMode(left == "models" ? Mode::models : Mode::agreement);
    else
        setMode(left == "blind" || left == "assisted" ? Mode::label : Mode::review, left == "assisted");
}

void MainWindow::onProjectClosed()
{
    // A dialog would act on a project that is gone, or on the next one. These two are about files to be added.
    for (QDialog* dialog : findChildren<QDialog*>()) {
        if (dialog->isVisible() && dynamic_cast<ChatQuestionDialog*>(dialog) == nullptr
            && dynamic_cast<PairingDialog*>(dialog) == nullptr)
            dialog->reject();
    }
    if (QWidget* menu = QApplication::activePopupWidget())
        menu->close();
    m_topBar->showAssignment(false);
    setMode(Mode::label); // the other modes show or change a project
}

void MainWindow::resume()
{
    const std::vector<Recording>& recordings = m_session.recordings();
    if (recordings.empty())
        return;
    std::string id = m_session.recall("recording");
    if (!m_invited.isEmpty() || !m_session.assignee().empty())
        id = nextRecordingFor(*m_session.project(), m_document.assessor(),
                              m_session.recall("recording/" + m_document.assessor()))
                 .value_or(id);
    m_session.openRecording(std::ranges::contains(recordings, id, &Recording::id) ? id : recordings.front().id);
    if (const std::string& own = m_session.assignee();
        !own.empty() && !m_invited.isEmpty() && m_session.project()->spellingOf(m_invited.toStdString()) != own)
        m_notices->showProblem(tr("This is the assignment of %1, not of %2. Labels made here carry the name %1.")
                                   .arg(qText(own), m_invited));
}

/// Where the assessor stopped, or else where their work on the recording begins.
MediaTime MainWindow::placeToResume()
{
    if (const std::string left = m_session.recall(positionKey()); !left.empty())
        return MediaTime(qText(left).toLongLong());
    const Coverage coverage = coverageOf(m_session.recording(), m_document.ranges(), m_document.ownMarks());
    return m_mode == Mode::label && !coverage.unseen.empty() ? coverage.unseen.front().begin : MediaTime{};
}

void MainWindow::onRecordingOpened()
{
    const Recording& recording = m_session.recording();
    m_notices->dismissAll();
    m_player.reset(recording.duration(), placeToResume(), recording.gaps());
    showMode();
    m_video->setPlaceholder(recording.video.exists() ? tr("No picture here")
                                                     : tr("Chat alone. Drop its video here to add it."));
    if (recording.isLive())
        m_video->setPlaceholder(!m_session.isMaking(recording.id)
                                    ? tr("Another Uproar is recording this. It opens here once it has ended.")
                                    : recording.video.exists() ? tr("Waiting for the picture…")
                                                               : tr("Live chat alone"));
    // "[*]" in a title is Qt's mark for unsaved changes, unless it is doubled.
    setWindowTitle(recording.id.empty() ? QStringLiteral("Uproar")
                                        : tr("%1 – %2 – Uproar")
                                              .arg(qText(recording.name), qText(stemOf(m_session.project()->path())))
                                              .replace(QStringLiteral("[*]"), QStringLiteral("[*][*]")));
}

void MainWindow::requestMode(Mode mode, bool assisted)
{
    if ((mode == Mode::label && !assisted) || showsFigures(mode) || !m_document.countsAsBlind()
        || m_session.recording().id.empty()) {
        setMode(mode, assisted);
        return;
    }
    setMode(m_mode); // puts the tab and the check box back
    auto* question
        = new QMessageBox(QMessageBox::NoIcon, tr("Show the detector?"),
                          tr("Once you have seen the scores or other people's labels on “%1”, your blind labels "
                             "there stay as they are, and further ones count as assisted, not as ground truth.")
                              .arg(qText(m_session.recording().name)),
                          QMessageBox::NoButton, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    connect(question->addButton(tr("Show them"), QMessageBox::AcceptRole), &QPushButton::clicked, this,
            [=, this] { setMode(mode, assisted); });
    question->setDefaultButton(question->addButton(tr("Stay blind"), QMessageBox::RejectRole));
    question->open();
}

void MainWindow::setMode(Mode mode, bool assisted)
{
    using View = LabelDocument::View;
    if (m_mode == Mode::queue || m_mode == Mode::mistakes || showsFigures(mode)) {
        m_player.setPlaying(false);
        m_player.setLoop({});
        m_queue->end();
    }
    m_mode = mode;
    m_assisted->setChecked(assisted);
    m_assisted->setEnabled((mode == Mode::label || mode == Mode::queue) && m_session.assignee().empty());
    m_toFigures->setEnabled(mode == Mode::queue || mode == Mode::mistakes);
    m_toMistakes->setEnabled(mode == Mode::models && m_session.project() != nullptr);

    m_toQueue->setEnabled(mode == Mode::agreement && m_session.project() != nullptr);
    for (const Commands::Group group : {Commands::playback, Commands::sync})
        m_commands.setEnabled(group, !showsFigures(mode));
    m_commands.setEnabled(Commands::labels, !showsFigures(mode) && mode != Mode::review);
    for (const Commands::Group group : {Commands::library, Commands::review})
        m_commands.setEnabled(group, mode == Mode::review);
    m_labelFiles.exportAction()->setShortcut(mode == Mode::review ? QKeySequence() : Qt::Key_E);
    if (mode != Mode::review)
        m_searchBox->clear();
    m_desk.setActive(mode == Mode::review);
    m_labelCommands.setLabelling(mode == Mode::label, mode == Mode::queue);
    m_watchCommands.setLabelling(mode == Mode::label);
    m_weakCommands.setLabelling(mode == Mode::label);
    const bool isBlind = (mode == Mode::label && !assisted) || showsFigures(mode);
    const View withHints = mode == Mode::queue ? View::rulings : View::assisted;
    m_document.setView(isBlind ? View::blind : withHints);
    m_live.setBlind(mode == Mode::label && !assisted);
    showMode();
    if (mode == Mode::queue)
        m_queue->begin(m_agreement->round(), m_agreement->settings().tolerance);

    const std::array names{"review", assisted ? "assisted" : "blind", "agreement", "models", "agreement", "models"};
    m_session.remember("mode/" + m_document.assessor(), names[std::to_underlying(mode)]);
}

void MainWindow::setAssessor(const QString& name)
{
    std::string spelling = name.simplified().toStdString();
    if (spelling.empty())
        spelling = m_document.assessor().empty() ? tr("Me").toStdString() : m_document.assessor();
    if (const Project* project = m_session.project())
        spelling
            = m_session.assignee().empty() ? project->spellingOf(spelling).value_or(spelling) : m_session.assignee();
    std::vector<std::string> names;
    for (const Assessor& assessor : m_session.study().assessors)
        names.push_back(assessor.name);
    m_document.setAssessor(spelling);
    m_topBar->showAssessors(names, spelling);
}

void MainWindow::chooseAssessor(const QString& name)
{
    if (name.trimmed().isEmpty() || foldedName(name.toStdString()) == foldedName(m_document.assessor()))
        return;
    savePosition();
    setMode(Mode::label); // first, so that the newcomer is shown nothing
    setAssessor(name);
    setMode(Mode::label); // remembered for them
    QSettings().setValue("assessor", qText(m_document.assessor()));
    m_invited = m_invited.isEmpty() ? QString() : name;
    m_player.setPlaying(false);
    m_player.seek(placeToResume());
}

void MainWindow::labelStretch(const Range& range)
{
    setMode(Mode::label); // first, so that the recording opens blind
    if (range.recording != m_session.recording().id)
        m_session.openRecording(range.recording);
    m_player.seek(range.span.begin);
    m_timeline->showAround(range.span);
    const QString task = m_document.countsAsBlind() ? tr("Label from here until %1. Ctrl+4 goes back to the list.")
                                                    : tr("Label from here until %1. You have seen this recording's "
                                                         "scores, so that will train the model but not judge it.");
    m_notices->showNews(task.arg(qText(range.span.end)));
}

bool MainWindow::isWatching() const
{
    const bool lacksPicture = m_player.now() < m_session.recording().video.end && m_player.picture().isNull();
    return m_mode == Mode::label && !lacksPicture && isVisible() && windowHandle()->isExposed()
        && QApplication::activeModalWidget() == nullptr;
}

void MainWindow::setFullScreen(bool full)
{
    for (QWidget* widget : std::as_const(m_surroundings))
        widget->setVisible(!full);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, full));
}

void MainWindow::switchLanguage()
{
    if (!m_live.streams().all().empty() || m_desk.files.runner().isRunning() || m_session.adding().isRunning()
        || m_session.training().isRunning() || m_session.evaluating().isRunning()
        || m_session.installing().isRunning()) {
        m_notices->showNews(
            tr("Changing the language reopens the window. First let the running work end, or stop it."));
        return;
    }
    preferLanguage(spokenLanguage() == Language::english ? Language::chinese : Language::english);
    m_wantsReopening = true;
    close();
}

std::string MainWindow::positionKey() const
{
    return "position/" + m_session.recording().id + '/' + m_document.assessor();
}

void MainWindow::savePosition()
{
    if (m_session.recording().id.empty() || m_mode == Mode::queue)
        return;
    m_session.remember(positionKey(), std::to_string(m_player.now().count()));
    m_session.remember("recording/" + m_document.assessor(), m_session.recording().id);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const bool isRecording = !m_live.streams().all().empty();
    if ((isRecording || m_desk.files.runner().isRunning()) && !m_mayQuit) {
        event->ignore();
        ask(this,
            isRecording ? tr("Quitting stops the live recordings. What has been recorded is kept.")
                        : tr("Quitting stops the export. Files that are finished are kept."),
            {tr("Stop and quit"), [this] {
                 m_mayQuit = true;
                 QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
             }});
        return;
    }
    m_player.setPlaying(false);
    savePosition();
    // A window that reopens makes its own backup, and reports a failure.
    if (const Result<> backup = m_mayQuitWithoutBackup || m_wantsReopening ? Result<>() : m_upkeep.backUpNow();
        !backup) {
        event->ignore();
        ask(this,
            tr("Your work is saved in the project, but no backup was made: %1").arg(qText(backup.error().message)),
            {tr("Close without a backup"), [this] {
                 m_mayQuitWithoutBackup = true;
                 QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
             }});
        return;
    }
    if (!isFullScreen()) {
        QSettings().setValue("window/geometry", saveGeometry());
        QSettings().setValue("window/side", m_columns->saveState());
        QSettings().setValue("window/stage", m_stage->saveState());
    }
    QWidget::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->setDropAction(Qt::CopyAction); // after a move, a file manager would delete the original
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_opener.drop(paths);
}

} // namespace uproar
