#include "media/picture_filter.h"

extern "C" {
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

#include <format>

namespace uproar::ffmpeg {

bool PictureFilter::build(const std::string& source)
{
    m_graph.reset(avfilter_graph_alloc());
    m_graph->nb_threads = 1;
    const std::string text = "buffer@in=" + source + ',' + m_chain + ",buffersink@out";
    if (avfilter_graph_parse_ptr(m_graph.get(), text.c_str(), nullptr, nullptr, nullptr) < 0
        || avfilter_graph_config(m_graph.get(), nullptr) < 0)
        return false;
    m_in = avfilter_graph_get_filter(m_graph.get(), "buffer@in");
    m_out = avfilter_graph_get_filter(m_graph.get(), "buffersink@out");
    m_source = source;
    return true;
}

Owned<AVFrame> PictureFilter::apply(AVFrame& frame)
{
    frame.colorspace = coloursOf(frame);
    const AVRational shape = frame.sample_aspect_ratio.num > 0 ? frame.sample_aspect_ratio : AVRational{1, 1};
    const std::string source = std::format(
        "video_size={}x{}:pix_fmt={}:time_base=1/1000000:pixel_aspect={}/{}:colorspace={}:range={}", frame.width,
        frame.height, frame.format, shape.num, shape.den, int{frame.colorspace}, int{frame.color_range});
    Owned<AVFrame> made(av_frame_alloc());
    if ((source != m_source && !build(source)) || av_buffersrc_write_frame(m_in, &frame) < 0
        || av_buffersink_get_frame(m_out, made.get()) < 0)
        return nullptr;
    av_frame_remove_side_data(made.get(), AV_FRAME_DATA_DISPLAYMATRIX);
    return made;
}

std::string fittedInto(int width, int height, Orientation orientation)
{
    return std::format("{}{}{}scale={}:{}:force_original_aspect_ratio=decrease:force_divisible_by=2:reset_sar=1",
                       orientation.swapsAxes ? "transpose," : "", orientation.flipsColumns ? "hflip," : "",
                       orientation.flipsRows ? "vflip," : "", width, height);
}

} // namespace uproar::ffmpeg
