#pragma once

#include "base/comment.h"

#include <QRectF>

#include <functional>
#include <optional>
#include <stop_token>

namespace uproar {

/// The part of the picture that comments may cover, in logical pixels.
struct BulletStage {
    int width = 0;
    int lineHeight = 0;
    int lines = 0;
    int bottom = 0; // the lowest edge that bottom comments may stand on

    friend bool operator==(const BulletStage&, const BulletStage&) = default;
};

struct Bullet {
    int comment = 0; // its index
    QRectF box;
};

/// Gives every comment a line, once, so that where it is depends on the media time alone. No two boxes ever overlap:
/// a comment that finds no room is left out.
class BulletLayout {
public:
    static constexpr std::chrono::seconds crossingTime{8};
    static constexpr std::chrono::seconds standingTime{4};

    BulletLayout() = default;
    /// What it holds after a stop is incomplete.
    BulletLayout(std::span<const Comment> comments, BulletStage stage,
                 const std::function<float(const Comment&)>& widthOf, const std::stop_token& stop = {});

    /// For a live chat, which has lost its first `dropped` comments and gained some at its end. No bullet moves.
    void extend(std::span<const Comment> comments, int dropped, const std::function<float(const Comment&)>& widthOf,
                const std::stop_token& stop = {});

    [[nodiscard]] std::vector<Bullet> at(MediaTime time) const;
    /// Those on screen at some time within `span`, each with its box at the first such time.
    [[nodiscard]] std::vector<Bullet> during(TimeSpan span) const;

private:
    struct Placed {
        MediaTime time;
        int comment;
        float width;
        int line;
        bool scrolls;

        [[nodiscard]] MediaTime end() const { return time + (scrolls ? crossingTime : standingTime); }
    };

    void placeStanding(std::span<const Comment> comments, const std::function<float(const Comment&)>& widthOf,
                       std::vector<std::vector<Placed>>& standing, std::span<const std::optional<Placed>> lastInLine);
    [[nodiscard]] QRectF boxOf(const Placed& bullet, MediaTime time) const;
    [[nodiscard]] bool collide(const Placed& first, const Placed& second) const;
    [[nodiscard]] std::span<const Placed> enteredIn(TimeSpan span) const;

    BulletStage m_stage;
    int m_count = 0; // of the comments that have been placed or left out
    std::vector<Placed> m_placed; // by time
};

} // namespace uproar
