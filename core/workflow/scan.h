#pragma once

#include "base/chat_answers.h"
#include "base/moment.h"
#include "workflow/backbone.h"

namespace uproar {

struct ScanRequest {
    std::string video; // either file may be empty
    std::string chat;
    std::string modelProject; // whose active model to use; empty to fit one to this stream
    bool adapts = false;
    /// Unless told, that of `weights`, or else of the model, or else `motion`.
    std::optional<Backbone::Kind> backbone;
    std::string weights; // empty for installed ones
    Region region;
    std::optional<Filter> decides; // also makes the paper's decisions, with this filter
    ChatAnswers answers;
    std::optional<MediaTime> offset; // of the chat, in place of what the files say
    bool redactsComments = false; // selects each moment's typical comment by the rules of exports
};

/// Analyses files that belong to no project, and leaves nothing behind.
[[nodiscard]] Result<Analysis> scan(const ScanRequest& request, const Job& job);

} // namespace uproar
