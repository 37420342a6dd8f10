#pragma once

// Private to this module.

#include "live/take.h"
#include "live/video_source.h"

#include <future>

namespace uproar {

/// The two threads that fill a take. They must be over before it is destroyed.
class Intake {
public:
    /// `ending` is what stops the video's source.
    Intake(const Take& take, std::stop_source ending)
        : m_take(take)
        , m_ending(std::move(ending))
    {
    }

    [[nodiscard]] Result<> startVideo(VideoSource& source, Arrival arrival);
    void startChat(const Plan& plan);

    /// Ends the video if it must or if the chat has failed, and the chat after the video.
    void tend(bool mustEnd);
    [[nodiscard]] bool hasVideoEnded() const;
    [[nodiscard]] bool isOver() const;
    /// Once it is over: what needs a recording of its own, if anything does.
    [[nodiscard]] Result<std::optional<Arrival>> outcome();

    [[nodiscard]] Reception& reception() { return *m_reception; }

private:
    const Take& m_take;
    std::shared_ptr<Reception> m_reception = std::make_shared<Reception>();
    std::stop_source m_ending;
    std::stop_source m_chatEnding;
    std::future<Result<std::optional<Arrival>>> m_video;
    std::future<Result<>> m_chat;
};

} // namespace uproar
