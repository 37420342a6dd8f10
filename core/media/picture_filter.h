#pragma once

// Private to this module.

#include "media/decoder.h"
#include "media/picture_scaler.h"

namespace uproar::ffmpeg {

/// A chain of FFmpeg's filters that gives one frame for each that it takes. Their size may change at any time.
class PictureFilter {
public:
    explicit PictureFilter(std::string chain)
        : m_chain(std::move(chain))
    {
    }

    /// Null if FFmpeg cannot do it.
    [[nodiscard]] Owned<AVFrame> apply(AVFrame& frame);

private:
    [[nodiscard]] bool build(const std::string& source);

    std::string m_chain;
    std::string m_source; // what the graph was built for
    Owned<AVFilterGraph> m_graph;
    AVFilterContext* m_in = nullptr;
    AVFilterContext* m_out = nullptr;
};

/// The start of a chain, for frames as a player shows them: upright, with square pixels, and as large as fits.
[[nodiscard]] std::string fittedInto(int width, int height, Orientation orientation);

/// Of a frame in the format "bgra".
[[nodiscard]] inline RgbPicture pixelsOf(AVFrame& frame)
{
    av_frame_make_writable(&frame);
    return {frame.data[0], frame.width, frame.height, frame.linesize[0]};
}

} // namespace uproar::ffmpeg
