#include "media/picture_scaler.h"

#include "media/ffmpeg.h"

#include <utility>

namespace uproar {

struct PictureScaler::State {
    ffmpeg::Owned<SwsContext> scaler;
};

PictureScaler::PictureScaler()
    : m_state(std::make_unique<State>())
{
}

PictureScaler::~PictureScaler() = default;

bool PictureScaler::scale(const YuvPicture& from, const RgbPicture& to)
{
    constexpr std::array formats{AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUV420P10, AV_PIX_FMT_NV12, AV_PIX_FMT_P010};
    constexpr std::array colourSpaces{SWS_CS_ITU601, SWS_CS_ITU709, SWS_CS_BT2020};
    if (!ffmpeg::prepare(m_state->scaler, from.width, from.height, formats[std::to_underlying(from.layout)], to.width,
                         to.height, AV_PIX_FMT_RGB32, SWS_BILINEAR))
        return false;

    SwsContext* scaler = m_state->scaler.get();
    ffmpeg::setColours(*scaler, colourSpaces[std::to_underlying(from.colours)], from.fullRange);
    return sws_scale(scaler, from.planes.data(), from.strides.data(), 0, from.height,
                     std::array<std::uint8_t*, 4>{to.pixels}.data(), std::array<int, 4>{to.stride}.data())
        > 0;
}

} // namespace uproar
