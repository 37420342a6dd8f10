#include "media/stills.h"

#include "media/picture_filter.h"

#include <map>

namespace uproar {

struct Stills::State {
    ffmpeg::Decoder decoder;
    std::map<int, ffmpeg::PictureFilter> filters; // by side
    ffmpeg::Owned<AVFrame> still;
};

Result<Stills> Stills::open(const std::string& path)
{
    UPROAR_TRY(decoder, ffmpeg::Decoder::open(path, ffmpeg::Decoder::Hardware::no));
    Stills stills;
    stills.m_state = std::make_shared<State>(std::move(decoder));
    return stills;
}

Result<RgbPicture> Stills::at(MediaTime time, Aim aim, int side, const Job& job)
{
    auto& [decoder, filters, still] = *m_state;
    ffmpeg::Owned<AVFrame> following;
    UPROAR_TRY(frame, aim == Aim::exact ? decoder.frameAt(time, following, job) : decoder.keyFrameNear(time, job));
    const auto filter
        = filters.try_emplace(side, ffmpeg::fittedInto(side, side, decoder.orientation()) + ":flags=area,format=bgra")
              .first;
    still = frame ? filter->second.apply(*frame) : nullptr;
    if (!still)
        return job.isCancelled() ? cancelled() : failure("No frame could be decoded near %1", clockText(time));
    return ffmpeg::pixelsOf(*still);
}

} // namespace uproar
