// Builds the main window's widgets and commands.

#include "ui/agreement/agreement_page.h"
#include "ui/agreement/queue_panel.h"
#include "ui/labelling/codebook_panel.h"
#include "ui/labelling/label_panel.h"
#include "ui/library/recording_panel.h"
#include "ui/live/live_bar.h"
#include "ui/player/chat_panel.h"
#include "ui/player/transport.h"
#include "ui/review/moment_panel.h"
#include "ui/search/search_box.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/job_indicator.h"
#include "ui/shell/main_window.h"
#include "ui/shell/notices.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/welcome.h"
#include "ui/shell/widgets.h"
#include "ui/timeline/hover_preview.h"
#include "ui/timeline/timeline.h"
#include "ui/training/mistake_panel.h"
#include "ui/training/models_page.h"
#include "workflow/typed_text.h"

#include <QSplitter>
#include <QStackedWidget>

namespace uproar {
namespace {

/// `stretched` takes the room that is left.
QWidget* columnOf(std::initializer_list<QWidget*> widgets, const QWidget* stretched, QWidget* into = new QWidget)
{
    auto* column = new QVBoxLayout(into);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* widget : widgets)
        column->addWidget(widget, widget == stretched ? 1 : 0);
    return into;
}

QSplitter* splitterOf(Qt::Orientation orientation, std::initializer_list<QWidget*> widgets, const QList<int>& sizes)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    for (QWidget* widget : widgets)
        splitter->addWidget(widget);
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

void MainWindow::buildLayout()
{
    m_topBar = new TopBar(m_commands, m_studyCommands.handIn);
    m_notices = new Notices;
    m_pages = new QStackedWidget;
    m_pages->addWidget(new Welcome(m_opener, m_session.adding(), m_live.start));
    m_pages->addWidget(buildWorkPage());
    m_agreement = new AgreementPage(m_session,
                                    {m_studyCommands.setUp, m_studyCommands.assign, m_studyCommands.pickMerge,
                                     m_studyCommands.snapshot, m_labelFiles.exportAction()},
                                    m_toQueue);
    m_pages->addWidget(m_agreement);
    m_pages->addWidget(m_models = new ModelsPage(m_session, m_modelCommands, m_backboneCommands, m_toMistakes));
    connect(m_models, &ModelsPage::stretchChosen, this, &MainWindow::labelStretch);
    QWidget* status = buildStatusBar();
    columnOf({m_topBar, m_notices, m_pages, status}, m_pages, this);
    m_surroundings << m_topBar << status;
    m_pages->currentWidget()->setFocus();
}

QWidget* MainWindow::buildWorkPage()
{
    m_recordings = new RecordingPanel(m_session, m_document, m_live.streams(), m_desk.library, m_desk.queue,
                                      m_desk.search, m_desk.shelving);
    m_codebook = new CodebookPanel(m_session);
    QSplitter* library = splitterOf(Qt::Vertical, {m_recordings, m_codebook}, {190, 400});
    m_video = new VideoView(m_player);
    QWidget* controls
        = columnOf({new LiveBar(m_session, m_player, m_live), new Transport(m_player, *m_video, m_commands)}, nullptr);
    buildTimeline();

    m_panels = new QStackedWidget;
    m_panels->addWidget(m_moments = new MomentPanel(m_session, m_desk.review, m_desk.verdicts, m_desk.library,
                                                    m_desk.files.exportAction(), m_commands));
    m_panels->addWidget(m_labels = new LabelPanel(m_session, m_document, m_player, m_labelCommands, m_assisted));
    m_panels->addWidget(m_queue = new QueuePanel(m_session, m_document, m_player, m_commands, m_toFigures));
    m_panels->addWidget(m_mistakes = new MistakePanel(m_session, m_document, m_player, m_modelCommands, m_toFigures));
    connect(m_mistakes, &MistakePanel::playing, m_timeline, &Timeline::showAround);
    connect(m_queue, &QueuePanel::playing, m_timeline, &Timeline::showAround);
    m_chat = buildChatPanel();
    QSplitter* side = splitterOf(Qt::Vertical, {m_panels, m_chat}, {560, 220});

    m_stage = splitterOf(Qt::Horizontal, {library, columnOf({m_video, controls}, m_video)}, {240, 720});
    m_stage->setStretchFactor(1, 1);
    m_stage->setCollapsible(1, false);
    m_columns = splitterOf(Qt::Horizontal, {columnOf({m_stage, m_timeline}, m_stage), side}, {960, 400});
    m_columns->setStretchFactor(0, 1);
    m_columns->setCollapsible(0, false);
    m_surroundings << library << side << controls << m_timeline;
    return m_columns;
}

void MainWindow::buildTimeline()
{
    m_timeline = new Timeline(m_session, m_document, m_player);
    connect(&m_desk.review, &Review::changed, m_timeline, [this, &review = m_desk.review] {
        m_timeline->setMoments(review.shown(), review.current(), review.isActive());
    });
    connect(&m_desk.lanes, &SideLanes::changed, m_timeline, [this] { m_timeline->setSideLanes(m_desk.lanes.lanes()); });
    auto* preview = new HoverPreview(m_session, this);
    connect(m_timeline, &Timeline::hovered, preview, &HoverPreview::showAt);
    connect(m_timeline, &Timeline::left, preview, &QWidget::hide);
}

QWidget* MainWindow::buildChatPanel()
{
    m_searchBox = new SearchBox(m_session, m_desk.search, m_player, m_commands);
    auto* chat = new ChatPanel(m_player, m_searchBox);
    connect(m_searchBox, &SearchBox::finished, m_video, qOverload<>(&QWidget::setFocus));
    connect(chat, &ChatPanel::anchored, &m_syncCommands, &SyncCommands::askAnchor);
    connect(&m_session, &Session::chatLoaded, chat, [this, chat] { chat->setChat(m_session.chat()); });
    connect(&m_session, &Session::chatGrew, chat,
            [this, chat](int dropped) { chat->extendChat(m_session.chat(), dropped); });
    connect(&m_desk.search, &Search::found, chat, [this, chat] {
        const Mentions* mentions = m_desk.search.here();
        chat->setFilter(mentions != nullptr ? std::optional(mentions->comments) : std::nullopt);
    });
    return chat;
}

QWidget* MainWindow::buildStatusBar()
{
    auto* bar = new QWidget;
    setStyleName(bar, "statusBar");
    bar->setFixedHeight(fontMetrics().height() + 16);
    m_keys = plainLabel({}, "quiet");
    m_keys->setMinimumWidth(1);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(12, 1, 8, 0);
    row->setSpacing(16);
    row->addWidget(m_keys, 1);
    row->addWidget(liveCountLabel(m_live.streams()));
    auto* loading = new JobIndicator(m_session.loading(), tr("Loading"));
    connect(loading, &JobIndicator::cancelled, this, [this] { m_player.setVideo({}, {}); });
    row->addWidget(new JobIndicator(m_session.adding(), tr("Working")));
    row->addWidget(loading);
    row->addWidget(new JobIndicator(m_session.measuring(), tr("Measuring")));
    row->addWidget(new JobIndicator(m_session.analysing(), tr("Analysing")));
    auto* queue = new JobIndicator(m_desk.queue.runner(), tr("Queue"));
    connect(queue, &JobIndicator::cancelled, this, [this] {
        m_desk.queue.setPaused(true);
        m_notices->showNews(tr("The queue is paused. Shift+F5 goes on."));
    });
    row->addWidget(queue);
    row->addWidget(new JobIndicator(m_desk.files.runner(), tr("Exporting")));
    row->addWidget(new JobIndicator(m_session.training(), tr("Training")));
    row->addWidget(new JobIndicator(m_session.evaluating(), tr("Evaluating")));
    row->addWidget(new JobIndicator(m_session.installing(), tr("Installing")));
    return bar;
}

void MainWindow::showMode()
{
    m_topBar->showMode(m_mode);
    const std::array<QWidget*, 6> panels{m_moments, m_labels, m_labels, m_labels, m_queue, m_mistakes};
    m_panels->setCurrentWidget(panels[std::to_underlying(m_mode)]);
    // Rulings judge the model, so they are made without it unless the lead asks.
    m_timeline->setHidesDetector(m_mode == Mode::queue && !m_assisted->isChecked());
    m_codebook->setVisible(m_mode == Mode::label || m_mode == Mode::queue);
    m_chat->setHidden(m_mode == Mode::mistakes); // the bullets still show the chat
    m_searchBox->setVisible(m_mode == Mode::review);
    m_video->setRegion(m_mode == Mode::review ? m_session.recording().region : Region());
    const std::array keys{tr("Down plays the next   ·   Y keeps   ·   S skips   ·   X not a reaction   ·   I and O "
                             "trim   ·   T tags   ·   N note   ·   E exports   ·   ? lists all keys"),
                          tr("Space plays   ·   I and O mark   ·   Y something here   ·   X nothing here   ·   U goes "
                             "to what is unwatched   ·   ? lists all keys"),
                          tr("Ctrl+J plays the disagreements   ·   ? lists all keys"),
                          tr("Ctrl+R retrains   ·   Ctrl+Shift+R updates   ·   F6 evaluates   ·   Ctrl+J plays the "
                             "mistakes   ·   ? lists all keys"),
                          tr("Y anomaly   ·   X normal   ·   I and O your own edges   ·   Delete withdraws   ·   Up "
                             "and Down skip   ·   Ctrl+D shows the detector   ·   Ctrl+J back"),
                          tr("Space plays   ·   Up and Down play the mistakes   ·   Ctrl+J back")};
    m_keys->setText(keys[std::to_underlying(m_mode)]);

    if (showsFigures(m_mode) && m_session.project() != nullptr)
        m_pages->setCurrentWidget(m_mode == Mode::models ? static_cast<QWidget*>(m_models) : m_agreement);
    else
        m_pages->setCurrentIndex(m_session.recording().id.empty() ? 0 : 1);
    (m_pages->currentIndex() == 1 ? m_video : m_pages->currentWidget())->setFocus();
}

void MainWindow::addModeCommands()
{
    m_commands.add(Commands::view, tr("Drop the start, deselect"), {Qt::Key_Escape}, [this] {
        if (!m_desk.search.term().empty() || m_searchBox->isAncestorOf(focusWidget())) {
            m_searchBox->clear();
            return;
        }
        m_desk.verdicts.dropPending();
        if (!m_document.start() && isFullScreen())
            setFullScreen(false);
        m_labelCommands.dropPending();
        m_player.setLoop({});
        m_notices->dismissAll();
    });
    m_assisted = m_commands.add(Commands::labels, tr("Assisted: show the detector"), {Qt::CTRL | Qt::Key_D}, {});
    m_assisted->setCheckable(true);
    m_toQueue = m_commands.add(Commands::study, tr("Disagreements"), {Qt::CTRL | Qt::Key_J},
                               [this] { requestMode(Mode::queue, false); });
    m_toFigures = m_commands.add(Commands::study, tr("Back to the figures"), {Qt::CTRL | Qt::Key_J},
                                 [this] { setMode(m_mode == Mode::queue ? Mode::agreement : Mode::models); });
    m_toMistakes = m_commands.add(Commands::model, tr("Mistakes and drift"), {Qt::CTRL | Qt::Key_J},
                                  [this] { requestMode(Mode::mistakes, false); });
    for (QAction* action : {m_assisted, m_toQueue, m_toFigures, m_toMistakes})
        action->setAutoRepeat(false);
}

void MainWindow::addNavigationCommands()
{
    const auto jump = [this](int direction) {
        if (m_mode == Mode::queue)
            m_queue->jump(direction);
        else if (m_mode == Mode::mistakes)
            m_mistakes->jump(direction);
        else if (m_mode == Mode::review)
            m_desk.verdicts.playback().playNeighbour(direction);
        else
            m_document.isBlind() ? m_labels->jump(direction) : m_desk.verdicts.playback().jump(direction);
    };
    m_commands.add(Commands::playback, tr("Previous moment or label"), {Qt::Key_Up}, [jump] { jump(-1); });
    m_commands.add(Commands::playback, tr("Next moment or label"), {Qt::Key_Down}, [jump] { jump(1); });
    m_commands.add(Commands::playback, tr("Previous recording"), {Qt::Key_PageUp}, [this] { m_recordings->jump(-1); });
    m_commands.add(Commands::playback, tr("Next recording"), {Qt::Key_PageDown}, [this] { m_recordings->jump(1); });
    m_commands.add(Commands::playback, tr("Go to a time…"), {Qt::Key_G}, [this] {
        askText(this, tr("Go to"), tr("A time, such as 1:02:30 or 95.5:"), {}, [this](const QString& text) {
            return parseTypedTime(text.toStdString()).transform([this](MediaTime time) { m_player.seek(time); });
        });
    });

    m_commands.add(Commands::model, tr("Go on analysing"), {Qt::Key_F5}, [this] {
        if (!m_session.analysing().isRunning())
            m_session.analyse();
    });
}

void MainWindow::addViewCommands()
{
    m_commands.add(Commands::view, tr("Zoom in"), {Qt::Key_Plus, Qt::Key_Equal},
                   [this] { m_timeline->zoom(2, m_player.now()); });
    m_commands.add(Commands::view, tr("Zoom out"), {Qt::Key_Minus}, [this] { m_timeline->zoom(0.5, m_player.now()); });
    m_commands.add(Commands::view, tr("Whole stream"), {Qt::Key_0}, [this] { m_timeline->showAll(); });
    QAction* parts = m_commands.add(Commands::view, tr("RE_I and RE_A"), {Qt::Key_P}, {});
    parts->setCheckable(true);
    connect(parts, &QAction::toggled, m_timeline, &Timeline::setShowsParts);
    m_commands.add(Commands::view, tr("Full screen"), {Qt::Key_F}, [this] { setFullScreen(!isFullScreen()); });
    m_commands.add(Commands::view, tr("Dark or light"), {Qt::CTRL | Qt::Key_T}, switchTheme);
    m_commands.add(Commands::view, QStringLiteral("English / 简体中文"), {Qt::CTRL | Qt::SHIFT | Qt::Key_T},
                   [this] { switchLanguage(); });
    m_commands.add(Commands::view, tr("Keys"), {Qt::Key_Question, Qt::Key_F1}, [this] { m_commands.showHelp(); });
    m_commands.add(Commands::file, tr("Quit"), {Qt::CTRL | Qt::Key_Q}, [this] { close(); });
}

} // namespace uproar
