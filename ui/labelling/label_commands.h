#pragma once

#include "ui/labelling/label_document.h"
#include "ui/player/player.h"
#include "ui/shell/commands.h"

namespace uproar {

/// The keys that make and change labels, and in the queue of disagreements, rulings.
class LabelCommands : public QObject {
    Q_OBJECT
public:
    LabelCommands(Session& session, LabelDocument& document, Player& player, Commands& commands, QWidget* window);

    /// Whether Label mode is on, or the queue, with the keys that only they have.
    void setLabelling(bool labelling, bool ruling);
    /// The category that the label under way, or else the next, will get.
    [[nodiscard]] const std::string& pendingCategory() const { return m_category; }

    /// The start, that category and the selection.
    void dropPending();

    /// How late the assessor presses a key during playback, in real time.
    [[nodiscard]] static std::chrono::milliseconds reactionDelay();
    static void setReactionDelay(std::chrono::milliseconds delay);

private:
    void addMarking(Commands& commands);
    void addChanging(Commands& commands);
    [[nodiscard]] TimeSpan markedFrame() const;
    /// Says what is missing if there is none.
    [[nodiscard]] std::optional<Mark> target();
    void markStart();
    void markEnd();
    void remove();
    void categorise(const std::string& category);
    void chooseCategory();
    void writeNote();
    void nudge(MediaTime TimeSpan::* edge, int frames);
    void split();
    void toggleLoop();
    void followLoop();

    Session& m_session;
    LabelDocument& m_document;
    Player& m_player;
    QWidget* m_window;
    QList<QAction*> m_forLabelling;
    QAction* m_note = nullptr;
    int m_lastCheck = 0; // the second at which the selection last had the chance to lapse
    std::string m_category;
    std::string m_looped; // a label's id
};

} // namespace uproar
