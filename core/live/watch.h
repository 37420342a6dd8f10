#pragma once

#include "base/chat_answers.h"
#include "base/moment.h"
#include "chat/chat_journal.h"
#include "media/tape.h"
#include "store/project.h"

namespace uproar {

struct LiveRequest {
    std::string source; // an address, a growing video or chat file, a recorder's folder, or "twitch:NAME"
    std::string chat; // a growing file or a Twitch room. Empty for the source's own, and "none" for none
    std::string name;
    ChatAnswers answers;
    std::optional<MediaTime> patience; // it ends once nothing has come for this long
    bool adapts = true;
    bool givesWay = false; // its decoding, to playback
    std::int64_t reserve = std::int64_t{256} << 20; // bytes left free on the disk, so that labels can still be saved
};

/// How a stream stands, and what is new since the last of these.
struct LiveNews {
    Recording recording; // as far as it goes. It is no longer live in the last of these about it
    std::shared_ptr<const Tape> tape; // either is null where the stream has none
    std::shared_ptr<const ChatJournal> journal;
    int firstSecond = 0; // of the curves
    Analysis analysis; // its curves and warnings are the new ones; its moments are all, in order of time
    std::size_t oldMoments = 0; // how many of them have been told of
    std::optional<Message> trouble; // while the video or the chat is not coming
    MediaTime behind{}; // how far the scores trail what has been recorded, if the machine is not keeping up
};

/// Records a stream into the project, which it creates if need be, and scores it, until it ends or `stop` is requested.
/// A stream that changes its codec goes on in a further recording. What has been recorded is kept even if this fails.
/// `onNews` is called on this thread. It needs a QCoreApplication.
[[nodiscard]] Result<> watchLive(const std::string& projectPath, const LiveRequest& request,
                                 const std::stop_token& stop, const std::function<void(LiveNews)>& onNews);

/// What may be shown of a source: of an address, no more than its host or its channel.
[[nodiscard]] std::string shownNameOf(const std::string& source);

/// Whether it is an address or a Twitch room, and not a path.
[[nodiscard]] bool isRemote(const std::string& source);

/// Fails at once for what can never be watched.
[[nodiscard]] Result<> checkRequest(const LiveRequest& request);

/// Makes ordinary recordings of those that a crash has left live, and says so. It is quick where there are none.
[[nodiscard]] std::vector<Message> finishInterrupted(const std::string& projectPath, const Job& job);

} // namespace uproar
