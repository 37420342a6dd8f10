#pragma once

#include "base/chat_answers.h"
#include "store/cache.h"
#include "store/project.h"

namespace uproar {

// video_source.cpp

/// In two parts: a hash of its opening, and one of its size and a megabyte at its start, middle and end.
[[nodiscard]] Result<std::string> videoFingerprint(const std::string& path);

/// Surveys and fingerprints a video. One whose clock has to be mended has itself as its only part.
[[nodiscard]] Result<SourceFile> examineVideo(const std::string& path, const Job& job, std::vector<Message>& warnings);

/// Puts `next` at `start`, in place of the part that begins there if one does. No other part moves, so it is cut where
/// the following one begins.
void placePart(SourceFile& whole, const SourceFile& next, MediaTime start, std::vector<Message>& warnings);

/// Whether the file at `path` with that fingerprint is this one, after its recorder has written more.
[[nodiscard]] bool hasGrown(const FilePart& before, const std::string& path, const std::string& fingerprint);

/// If one of its files has that fingerprint, it is now at `path`.
bool moveFile(SourceFile& source, const std::string& fingerprint, const std::string& path);

/// Fails unless the files at the video's paths are still that video.
[[nodiscard]] Result<> checkVideo(const SourceFile& video);

/// The video's own path, or that of a copy in the cache where a player could not play the original exactly.
[[nodiscard]] Result<std::string> playablePath(const SourceFile& video, const Cache& cache, const Job& job);

// chat_source.cpp

struct ChatSource {
    SourceFile file;
    Chat chat;
};

/// Answers that were given for many files count only where a file raises their question.
enum class Answering { always, ifAsked };

/// Reads and fingerprints a chat file. The fingerprint ends in the answers that were used, since they make it another
/// chat.
[[nodiscard]] Result<ChatSource> examineChatFile(const std::string& path, const ChatAnswers& answers = {},
                                                 const Job& job = {}, Answering answering = Answering::always);

/// Of one that needs no answers.
[[nodiscard]] Result<std::string> chatFingerprint(const std::string& path);

/// The start of a chat file as these answers would read it. It takes some milliseconds.
[[nodiscard]] ChatPreview previewChatFile(const std::string& path, const ChatAnswers& answers);

/// Whether both are one file, however each was read.
[[nodiscard]] bool isSameChatFile(const SourceFile& a, const SourceFile& b);

/// Puts `next` with its time zero at `start`, in place of the part that begins there if one does. Each part holds until
/// the following one begins, so that no time is counted twice.
void placePart(ChatSource& whole, ChatSource next, MediaTime start);

/// As it was read when it was added. Fails if any of its files has changed.
[[nodiscard]] Result<Chat> readAgain(const SourceFile& chat);

} // namespace uproar
