#include "media/frame_sampler.h"

#include "media/decoder.h"

#include <algorithm>
#include <array>
#include <utility>

namespace uproar {

using ffmpeg::Decoder;
using ffmpeg::Owned;
using namespace std::chrono_literals;

namespace {

/// Makes the wanted picture of a frame.
class Developer {
public:
    Developer(const Sampling& sampling, ffmpeg::Orientation orientation)
        : m_sampling(sampling)
        , m_orientation(orientation)
        , m_isColour(sampling.look != Sampling::Look::grey)
        , m_size(static_cast<std::size_t>(sampling.width) * sampling.height * (m_isColour ? 3 : 1))
        , m_picture(m_size + 64) // swscale writes whole vectors
    {
    }

    [[nodiscard]] std::span<const std::uint8_t> picture() const { return {m_picture.data(), m_size}; }

    /// Crops the frame in place.
    [[nodiscard]] bool develop(AVFrame& frame)
    {
        const int colours = ffmpeg::coloursOf(frame);
        crop(frame);
        if (!ffmpeg::prepare(m_scaler, frame.width, frame.height, static_cast<AVPixelFormat>(frame.format),
                             m_sampling.width, m_sampling.height, m_isColour ? AV_PIX_FMT_RGB24 : AV_PIX_FMT_GRAY8,
                             m_isColour ? SWS_AREA | SWS_FULL_CHR_H_INT : SWS_AREA))
            return false;
        if (m_isColour)
            ffmpeg::setColours(*m_scaler, colours, frame.color_range == AVCOL_RANGE_JPEG);
        sws_scale(m_scaler.get(), frame.data, frame.linesize, 0, frame.height,
                  std::array<std::uint8_t*, 4>{m_picture.data()}.data(),
                  std::array<int, 4>{m_sampling.width * (m_isColour ? 3 : 1)}.data());
        if (m_isColour)
            turn();
        return true;
    }

private:
    void crop(AVFrame& frame) const
    {
        Region region = m_sampling.region;
        if (m_orientation.flipsColumns)
            region.left = Region::whole - std::exchange(region.right, Region::whole - region.left);
        if (m_orientation.flipsRows)
            region.top = Region::whole - std::exchange(region.bottom, Region::whole - region.top);
        if (m_orientation.swapsAxes)
            region = {region.top, region.left, region.bottom, region.right};
        // Even, so that the colour planes stay in place.
        const auto margin = [](int share, std::size_t size) { return size * share / Region::whole / 2 * 2; };
        frame.crop_left = margin(region.left, frame.width);
        frame.crop_right = margin(Region::whole - region.right, frame.width);
        frame.crop_top = margin(region.top, frame.height);
        frame.crop_bottom = margin(Region::whole - region.bottom, frame.height);
        av_frame_apply_cropping(&frame, AV_FRAME_CROP_UNALIGNED);
    }

    void turn()
    {
        const auto [swapsAxes, flipsColumns, flipsRows] = m_orientation;
        const bool mirrors = flipsColumns != (m_sampling.look == Sampling::Look::mirroredColour);
        if (!swapsAxes && !mirrors && !flipsRows)
            return;
        const std::vector<std::uint8_t> stored = m_picture;
        const int side = m_sampling.width;
        for (int at = 0; at < side * side; ++at) {
            const int x = mirrors ? side - 1 - (at % side) : at % side;
            const int y = flipsRows ? side - 1 - (at / side) : at / side;
            std::copy_n(&stored[3 * (swapsAxes ? (x * side) + y : (y * side) + x)], 3, &m_picture[3 * at]);
        }
    }

    const Sampling& m_sampling;
    ffmpeg::Orientation m_orientation;
    bool m_isColour;
    std::size_t m_size;
    std::vector<std::uint8_t> m_picture;
    Owned<SwsContext> m_scaler;
};

} // namespace

Result<> sampleFrames(const Footage& footage, const Sampling& sampling, const Job& job,
                      const std::function<void(std::span<const std::uint8_t>)>& onPicture)
{
    std::int64_t taken = 0;
    const auto due = [&, each = std::ssize(sampling.offsets)] {
        return sampling.span.begin + (taken / each * sampling.period) + sampling.offsets[taken % each];
    };
    for (const Decoder::Hardware hardware : {Decoder::Hardware::ifThere, Decoder::Hardware::no}) {
        UPROAR_TRY(start, ffmpeg::startBefore(footage, due(), hardware, job));
        auto& [decoder, shown] = start;
        Developer developer(sampling, decoder.orientation());
        while (shown && due() < sampling.span.end) {
            Owned<AVFrame> next = decoder.next(job);
            const MediaTime end = next ? Decoder::spanOf(*next).begin : Decoder::spanOf(*shown).end;
            if (due() < end)
                decoder.fetch(shown);
            if (job.isCancelled() || decoder.hasHardwareFailed())
                break;
            if (due() < end && !developer.develop(*shown))
                return failure("%1: its pixel format cannot be converted", footage.path);
            for (; due() < std::min(end, sampling.span.end) && !job.isCancelled(); ++taken)
                onPicture(developer.picture());
            shown = std::move(next);
        }
        if (job.isCancelled())
            return cancelled();
        UPROAR_CHECK(decoder.packets().state());
        if (!decoder.hasHardwareFailed())
            break;
    }
    return {};
}

} // namespace uproar
