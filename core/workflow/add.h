#pragma once

#include "base/chat_answers.h"
#include "workflow/parts.h"
#include "workflow/workspace.h"

namespace uproar {

/// A chat file that cannot be read until someone says how.
struct ChatQuestion {
    std::string path;
    Error error;
    std::vector<FilePair> parts; // to add again, with the answers
};

struct Additions {
    std::vector<Recording> recordings; // new, completed, or already there
    std::vector<Message> warnings;
    std::vector<Message> notes; // how a chat was aligned
    std::vector<Message> errors; // a file that fails does not stop the others
    std::vector<ChatQuestion> questions;
};

struct AddOptions {
    std::string intoRecording; // the files go to the recording with this id, whatever their names
    ChatAnswers answers;
};

/// Creates the project once there is something to put in it. A file that the project knows, by fingerprint, is
/// relinked and not added twice; a file completes the recording of its name that lacks one of its kind.
[[nodiscard]] Result<Additions> addRecordings(const std::string& projectPath, const Pairing& pairing, const Job& job,
                                              const AddOptions& options = {});

} // namespace uproar
