#pragma once

#include "base/moment.h"
#include "truth/study.h"
#include "truth/verdict.h"

#include <QIcon>
#include <QPalette>

namespace uproar {

/// What the palette's roles stand for. Blue, orange and green are chosen to stay apart under colour blindness.
namespace role {
constexpr QPalette::ColorRole score = QPalette::Highlight;
constexpr QPalette::ColorRole moment = QPalette::Link;
constexpr QPalette::ColorRole label = QPalette::LinkVisited;
constexpr QPalette::ColorRole quiet = QPalette::PlaceholderText;
constexpr QPalette::ColorRole line = QPalette::Mid;
} // namespace role

/// Polls, giveaways and the like are shown quietly.
[[nodiscard]] inline QPalette::ColorRole roleOf(const Moment& moment)
{
    return moment.kind <= MomentKind::picture ? role::moment : role::quiet;
}

[[nodiscard]] inline QPalette::ColorRole roleOf(const Verdict& verdict)
{
    return std::array{roleOf(verdict.moment), role::label, role::quiet,
                      role::quiet}[std::to_underlying(verdict.decision)];
}

/// That of the label's category. Invalid if the codebook has none for it.
[[nodiscard]] QColor colourOf(const Mark& label, std::span<const Category> categories);

/// Styles the whole application: as the user last chose, or else as the desktop is, or else dark.
void applyTheme();
void switchTheme();

[[nodiscard]] QColor faded(QColor colour, float alpha);

/// In the middle of a well, which a null picture leaves empty.
void paintFitted(QPainter& painter, const QRect& room, const QImage& picture, const QPalette& palette);

enum class Glyph { play, pause, frameBack, frameForward, sound, muted, menu, close, sliders };

/// Takes the palette's text colour whenever it is painted.
[[nodiscard]] QIcon iconOf(Glyph glyph);

} // namespace uproar
