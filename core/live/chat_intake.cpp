#include "chat/chat_tail.h"
#include "live/plan.h"
#include "live/rollover.h"
#include "workflow/file_names.h"

using namespace std::chrono_literals;

namespace uproar {
namespace {

/// Comments get the time at which they arrive, on the stream's clock.
Result<> hearRoom(const TwitchRoom& room, ChatJournal& journal, bool hasVideo, Reception& reception,
                  const std::stop_token& stop)
{
    std::stop_source over;
    const std::stop_callback forward(stop, [&] { over.request_stop(); });
    Result<> written;
    MediaTime heardUntil{};
    bool isLost = true;
    const auto closeGap = [&](MediaTime now) {
        if (std::exchange(isLost, false) && now - heardUntil >= shortestGap)
            journal.addGap({heardUntil, now});
    };
    listenTo(room, over.get_token(), [&](Hearing hearing) {
        reception.setTrouble(Reception::chat, hearing.trouble.transform([](const Message& reason) {
            return message("No chat, and so no scores: %1", reason);
        }));
        if (!hasVideo && !reception.now() && hearing.isJoined)
            reception.observe({});
        const std::optional<MediaTime> now
            = reception.now().transform([&](MediaTime time) { return std::max(time, heardUntil); });
        if (now && (hearing.isJoined || !hearing.chat.comments.empty())) {
            if (!hasVideo && !hearing.chat.comments.empty())
                reception.stir(); // a channel's chat goes on after its broadcast, and must not keep that alive
            closeGap(*now);
            hearing.chat.shift(heardUntil = *now);
            journal.add(std::move(hearing.chat));
            if (written = journal.settle(*now); !written)
                over.request_stop();
        }
        isLost = isLost || !hearing.isJoined;
    });
    if (hasVideo)
        closeGap(reception.now().value_or(MediaTime{}));
    return written;
}

/// Follows a recorder's chat files, and puts them on the recording's clock.
class Follower {
public:
    Follower(const Plan& plan, ChatJournal& journal, const Tape* tape, Reception& reception)
        : m_plan(plan)
        , m_journal(journal)
        , m_tape(tape)
        , m_reception(reception)
        , m_path(plan.chatFile)
        , m_tail(m_path, plan.answers)
        , m_isPaired(!plan.videoFile.empty() && pairingKeyOf(stemOf(plan.videoFile)) == pairingKeyOf(stemOf(m_path)))
    {
    }

    Result<> run(const std::stop_token& stop)
    {
        for (SteadyClock::time_point nextLook;;) {
            const bool isOver = stop.stop_requested();
            UPROAR_CHECK(step(isOver));
            const bool isPastVideo = m_tape != nullptr && m_newest > m_tape->extent().end + 10s;
            if (isOver && (!m_tail.isBehind() || m_waiting || isPastVideo || m_tape == nullptr))
                return {};
            if (m_tail.isBehind() && !m_waiting)
                continue;
            if (const auto now = SteadyClock::now();
                !m_waiting && ((now - m_heard > 700ms && now > nextLook) || m_tail.isReplaced())) {
                nextLook = now + 1s;
                UPROAR_CHECK(rollOver());
            }
            pause(25ms, stop);
        }
    }

private:
    Result<> step(bool isOver)
    {
        if (!m_waiting) {
            Result<Chat> piece = m_tail.next(isOver);
            if (!piece || !piece->comments.empty())
                m_reception.setTrouble(Reception::chat, piece ? std::nullopt : std::optional(piece.error().message));
            for (const Message& warning : piece ? piece->warnings : std::vector<Message>())
                m_reception.warn(warning);
            if (piece && (!piece->comments.empty() || !piece->events.empty() || !piece->removals.empty())) {
                m_waiting = std::move(*piece);
                m_heard = SteadyClock::now();
                m_reception.stir();
            }
        }
        if (m_waiting) {
            const std::optional<MediaTime> zero = zeroFor(m_waiting->origin, isOver);
            if (!zero)
                return {};
            m_origin = m_waiting->origin;
            m_waiting->shift(m_zero = *zero);
            write(*std::exchange(m_waiting, std::nullopt));
        }

        // A file does not say that nothing was written. After a silence it is taken to be as far as the video.
        constexpr auto silence = 3s;
        const bool isSilent = m_tape != nullptr && !m_tail.isBehind() && SteadyClock::now() - m_heard > silence;
        const MediaTime byVideo = isSilent ? m_tape->extent().end - silence - m_lag : MediaTime{};
        return m_journal.settle(std::max(m_newest, byVideo) - m_disorder);
    }

    void write(Chat piece)
    {
        if (!piece.comments.empty()) {
            // Some recorders write in batches, or out of order. The scores wait that much longer from then on.
            const MediaTime first = piece.comments.front().time;
            const MediaTime late = std::chrono::seconds(m_journal.extent().seconds) - first;
            MediaTime& wait = first < m_newest ? m_disorder : m_lag;
            if (late > 0s && first >= 0s)
                wait = std::min<MediaTime>(wait + late + 1s, 1min);
            // One stray time must not settle hours, so a leap counts once a second comment has followed it.
            for (const Comment& comment : piece.comments) {
                if (std::chrono::abs(comment.time - std::exchange(m_last, comment.time)) < longestGap)
                    m_newest = std::max(m_newest, comment.time);
            }
        }
        m_journal.add(std::move(piece));
    }

    /// Where the file's time zero lies in the recording. Empty while that waits for the video.
    std::optional<MediaTime> zeroFor(const ChatOrigin& origin, bool isOver)
    {
        const auto wall = std::chrono::floor<MediaTime>(std::chrono::system_clock::now());
        const bool isOfToday = origin.zero && *origin.zero > wall - 48h && *origin.zero < wall + 1min;
        const bool goesByClock = isOfToday && m_tape != nullptr && (origin.isWallClock || m_plan.address);
        if (const std::optional<MediaTime> now = m_reception.now(); goesByClock && (now || !isOver))
            return now.transform([&](MediaTime time) { return time - (wall - *origin.zero); });
        if (m_isPlaced)
            return m_zero;
        std::optional<MediaTime> zero = m_isPaired ? m_reception.zeroOfNamesake(m_path) : std::nullopt;
        if (!m_before.empty() && zero <= m_zero)
            zero.reset(); // that of the last file of this name
        // At the end, a later file belongs to the next recording.
        if (!zero && m_isPaired && (isOver ? !m_before.empty() : SteadyClock::now() - m_heard < 1min))
            return std::nullopt;
        if (!zero && m_before.empty())
            zero = m_plan.chatZero;
        if (!zero && origin.zero && m_origin.zero)
            zero = m_zero + (*origin.zero - *m_origin.zero);
        m_isPlaced = true;
        return zero.value_or(std::max(m_newest, m_zero + timeBetweenNames(m_before, m_path).value_or(MediaTime{})));
    }

    Result<> rollOver()
    {
        const bool isReplaced = m_tail.isReplaced();
        const std::string next = isReplaced ? m_path : successorOf(m_path);
        if (next.empty())
            return {};
        if (!isReplaced)
            UPROAR_CHECK(step(true));
        m_before = std::exchange(m_path, next);
        m_tail = ChatTail(m_path, m_plan.answers);
        m_isPlaced = false;
        m_heard = SteadyClock::now();
        return {};
    }

    const Plan& m_plan;
    ChatJournal& m_journal;
    const Tape* m_tape;
    Reception& m_reception;
    std::string m_path;
    std::string m_before; // the file before that
    ChatTail m_tail;
    bool m_isPaired; // each file has a video of its name
    bool m_isPlaced = false;
    std::optional<Chat> m_waiting; // for its place
    ChatOrigin m_origin;
    MediaTime m_zero{};
    MediaTime m_newest{};
    MediaTime m_last{};
    MediaTime m_lag{}; // how far the file has been seen to trail the video
    MediaTime m_disorder{}; // and a comment the newest before it
    SteadyClock::time_point m_heard = SteadyClock::now();
};

} // namespace

Result<> takeInChat(const Plan& plan, ChatJournal& journal, const Tape* tape, Reception& reception,
                    const std::stop_token& stop)
{
    const Result<> taken = plan.room ? hearRoom(*plan.room, journal, tape != nullptr, reception, stop)
                                     : Follower(plan, journal, tape, reception).run(stop);
    const Result<> closed = journal.close();
    return taken ? closed : taken;
}

} // namespace uproar
