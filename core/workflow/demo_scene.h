#pragma once

#include "workflow/synthetic_chat.h"

#include <QImage>

namespace uproar {

/// A cartoon shopping stream, drawn as a pure function of time. The presenter does five things that the audience reacts
/// to, and twice the light changes with no reaction.
class DemoScene {
public:
    static constexpr std::chrono::minutes duration{8};
    static constexpr QSize size{640, 360};

    DemoScene();

    [[nodiscard]] static std::vector<Cue> cues();
    /// Valid until the next call.
    [[nodiscard]] QImage& pictureAt(MediaTime time);
    [[nodiscard]] static float soundAt(double seconds);

private:
    std::array<QImage, 2> m_rooms; // by day and in the evening
    QImage m_picture;
};

} // namespace uproar
