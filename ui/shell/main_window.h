#pragma once

#include "ui/exchange/label_files.h"
#include "ui/exchange/recovery.h"
#include "ui/labelling/label_commands.h"
#include "ui/labelling/watch_commands.h"
#include "ui/labelling/weak_commands.h"
#include "ui/live/live_commands.h"
#include "ui/review/desk.h"
#include "ui/shell/opener.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/upkeep.h"
#include "ui/study/study_commands.h"
#include "ui/sync/sync_commands.h"
#include "ui/training/backbone_commands.h"
#include "ui/training/model_commands.h"

#include <QWidget>

class QLabel;
class QSplitter;
class QStackedWidget;

namespace uproar {

class AgreementPage;
class LabelPanel;
class MistakePanel;
class ModelsPage;
class MomentPanel;
class Notices;
class QueuePanel;
class RecordingPanel;
class SearchBox;
class Timeline;
class VideoView;

/// Puts the parts together, and knows the mode, the assessor and where the user left off.
class MainWindow : public QWidget {
    Q_OBJECT
public:
    /// With an assessor's name it opens in Label mode, blind and paused, on that person's next recording.
    explicit MainWindow(const QString& assessor = {});
    ~MainWindow() override;

    [[nodiscard]] Opener& opener() { return m_opener; }
    [[nodiscard]] Session& session() { return m_session; }
    [[nodiscard]] Player& player() { return m_player; }
    [[nodiscard]] ModelCommands& modelCommands() { return m_modelCommands; }
    [[nodiscard]] LiveCommands& live() { return m_live; }
    [[nodiscard]] Desk& desk() { return m_desk; }
    [[nodiscard]] Mode mode() const { return m_mode; }
    /// It has closed for a change of language.
    [[nodiscard]] bool wantsReopening() const { return m_wantsReopening; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // main_window_parts.cpp
    void buildLayout();
    [[nodiscard]] QWidget* buildWorkPage();
    [[nodiscard]] QWidget* buildChatPanel();
    void buildTimeline();
    [[nodiscard]] QWidget* buildStatusBar();
    void addModeCommands();
    void addNavigationCommands();
    void addViewCommands();
    /// Shows the widgets that belong to the mode.
    void showMode();

    void connectSession();
    void connectLive();
    void onProjectOpened();
    void onProjectClosed();
    void onRecordingOpened();
    void resume();
    /// Asks first if that would end the assessor's blindness.
    void requestMode(Mode mode, bool assisted);
    void setMode(Mode mode, bool assisted = false);
    void setAssessor(const QString& name);
    void chooseAssessor(const QString& name);
    void labelStretch(const Range& range);

    [[nodiscard]] MediaTime placeToResume();
    void setFullScreen(bool full);
    void switchLanguage();
    void savePosition();
    [[nodiscard]] std::string positionKey() const;
    [[nodiscard]] bool isWatching() const;

    QString m_invited; // the assessor that the window was opened for
    Mode m_mode = Mode::review;
    Session m_session;
    Player m_player;
    Upkeep m_upkeep{m_session};
    LabelDocument m_document{m_session};
    WatchRecorder m_recorder{m_session, m_document, m_player, [this] { return isWatching(); }};
    Commands m_commands{this};
    Opener m_opener{m_session, m_commands, this};
    LabelFiles m_labelFiles{m_session, m_commands, this};
    Recovery m_recovery{m_session, m_commands, this};
    LabelCommands m_labelCommands{m_session, m_document, m_player, m_commands, this};
    WatchCommands m_watchCommands{m_session, m_document, m_player, m_recorder, m_commands};
    WeakCommands m_weakCommands{m_session, m_document, m_player, m_commands, this};
    StudyCommands m_studyCommands{m_session, m_commands, this};
    SyncCommands m_syncCommands{m_session, m_player, m_commands, this};
    Desk m_desk{m_session, m_document, m_player, m_commands, this};
    ModelCommands m_modelCommands{m_session, m_commands, this};
    BackboneCommands m_backboneCommands{m_session, m_player, m_commands, this};
    LiveCommands m_live{m_session, m_document, m_player, m_opener, m_commands, this};
    bool m_mayQuit = false;
    bool m_mayQuitWithoutBackup = false;
    bool m_wantsReopening = false;

    QAction* m_assisted = nullptr;
    QAction* m_toQueue = nullptr;
    QAction* m_toFigures = nullptr;
    QAction* m_toMistakes = nullptr;
    TopBar* m_topBar = nullptr;
    Notices* m_notices = nullptr;
    QStackedWidget* m_pages = nullptr;
    QStackedWidget* m_panels = nullptr;
    QSplitter* m_columns = nullptr;
    QSplitter* m_stage = nullptr;
    RecordingPanel* m_recordings = nullptr;
    MomentPanel* m_moments = nullptr;
    LabelPanel* m_labels = nullptr;
    QueuePanel* m_queue = nullptr;
    MistakePanel* m_mistakes = nullptr;
    ModelsPage* m_models = nullptr;
    QWidget* m_chat = nullptr;
    SearchBox* m_searchBox = nullptr;
    AgreementPage* m_agreement = nullptr;
    QWidget* m_codebook = nullptr;
    QLabel* m_keys = nullptr;
    VideoView* m_video = nullptr;
    Timeline* m_timeline = nullptr;
    QList<QWidget*> m_surroundings; // hidden in full screen
};

} // namespace uproar
