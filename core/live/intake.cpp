#include "live/intake.h"

namespace uproar {
namespace {

template <class T>
bool isReady(const std::future<T>& result)
{
    return !result.valid() || result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

} // namespace

Result<> Intake::startVideo(VideoSource& source, Arrival arrival)
{
    UPROAR_TRY(recorder, Recorder::open(m_take.tape, arrival.connection));
    source.reception = m_reception;
    const auto record = [&source](Recorder open, Arrival first) -> Result<std::optional<Arrival>> {
        auto next = takeInVideo(source, std::move(first), open);
        UPROAR_CHECK(open.close());
        return next;
    };
    m_video = std::async(std::launch::async, record, std::move(recorder), std::move(arrival));
    return {};
}

void Intake::startChat(const Plan& plan)
{
    m_chat = std::async(std::launch::async, takeInChat, plan, std::ref(*m_take.journal), m_take.tape.get(),
                        std::ref(*m_reception), m_chatEnding.get_token());
}

void Intake::tend(bool mustEnd)
{
    if (mustEnd || (m_chat.valid() && isReady(m_chat) && !m_chatEnding.stop_requested()))
        m_ending.request_stop();
    if (m_take.tape ? hasVideoEnded() : m_ending.stop_requested())
        m_chatEnding.request_stop();
}

bool Intake::hasVideoEnded() const
{
    return isReady(m_video);
}

bool Intake::isOver() const
{
    return isReady(m_video) && isReady(m_chat);
}

Result<std::optional<Arrival>> Intake::outcome()
{
    UPROAR_CHECK(m_chat.valid() ? m_chat.get() : Result<>());
    return m_video.valid() ? m_video.get() : std::nullopt;
}

} // namespace uproar
