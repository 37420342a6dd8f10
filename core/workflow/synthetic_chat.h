#pragma once

#include "base/comment.h"

namespace uproar {

enum class Mood { cheering, laughter, surprise };

/// Something that the synthetic audience reacts to, about 15 s later.
struct Cue {
    MediaTime time{};
    Mood mood = Mood::cheering;
    double strength = 5; // the reaction's peak, in times the usual rate
};

struct ChatRecipe {
    MediaTime duration{};
    double commentsPerSecond = 1;
    std::vector<Cue> cues;
    unsigned seed = 1;
};

/// Invented comments at random times, for the demo, the tests and the benchmarks.
[[nodiscard]] std::vector<Comment> syntheticChat(const ChatRecipe& recipe);

[[nodiscard]] Result<> writeBilibiliXml(const std::string& path, std::span<const Comment> comments);

} // namespace uproar
