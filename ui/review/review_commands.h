#pragma once

#include "ui/labelling/label_document.h"
#include "ui/review/moment_player.h"
#include "ui/shell/commands.h"

namespace uproar {

/// The commands that judge, trim and annotate the current moment, which is the highlighted card.
class ReviewCommands : public QObject {
    Q_OBJECT
public:
    ReviewCommands(Session& session, Review& review, const LabelDocument& document, Player& player, Commands& commands,
                   QWidget* window);

    [[nodiscard]] MomentPlayer& playback() { return m_playback; }
    /// The start of a moment of one's own, the current moment, and playing all.
    void dropPending();

    QAction* keep = nullptr; // stays on the moment, so that it can be tagged next
    QAction* skip = nullptr;
    QAction* reject = nullptr;
    QAction* playNext = nullptr;
    QAction* editTags = nullptr;
    QAction* editNote = nullptr;
    QAction* withdraw = nullptr;
    QAction* playAll = nullptr;

Q_SIGNALS:
    /// Replaces the last such news.
    void said(const QString& text);

private:
    /// Says what is missing if there is none.
    [[nodiscard]] std::optional<ReviewItem> target();
    bool change(const Verdict& before, const std::function<void(Verdict&)>& edit);
    /// Returns whether the current moment now has `decision`.
    bool decide(Decision decision);
    void decideAndAdvance(Decision decision);
    /// Returns false if there is none. It goes from a moment to a candidate only if `includesCandidates`.
    bool playNextUnreviewed(bool includesCandidates);
    void reportReviewFinished();
    /// Returns by how much the chat trails the picture, according to the active model.
    [[nodiscard]] std::chrono::seconds getChatDelay() const;
    void markStart();
    void markEnd();
    void trim(const ReviewItem& item, TimeSpan span);
    void write(const QString& title, const QString& prompt, std::string Verdict::* field);
    void showStep(const std::optional<Verdict>& verdict);
    [[nodiscard]] std::optional<ReviewItem> nearby() const;

    Session& m_session;
    Review& m_review;
    const LabelDocument& m_document;
    Player& m_player;
    QWidget* m_window;
    MomentPlayer m_playback{m_review, m_player};
    std::optional<MediaTime> m_start;
};

} // namespace uproar
