// Opens files and streams, and decides what they may lead to.

#include "media/ffmpeg.h"

#include <algorithm>
#include <thread>

namespace uproar::ffmpeg {
namespace {

constexpr const char* containers = "mov,matroska,flv,live_flv,mpegts,mpeg,avi,asf,ogg,nut,mxf";

using Options = std::initializer_list<std::pair<const char*, const char*>>;

/// Takes over `context`, which may be null.
int openInto(Input& input, AVFormatContext* context, const std::string& address, Options given)
{
    av_log_set_level(AV_LOG_QUIET);
    AVDictionary* options = nullptr;
    av_dict_set(&options, "merge_pmt_versions", "1", 0); // follows an MPEG-TS that renumbers its tracks
    for (const auto& [name, value] : given)
        av_dict_set(&options, name, value, 0);
    const int code = avformat_open_input(&context, address.c_str(), nullptr, &options);
    av_dict_free(&options);
    input.format.reset(context);
    return code < 0 ? code : avformat_find_stream_info(context, nullptr);
}

bool isUnknownFormat(int code)
{
    return code == AVERROR_INVALIDDATA || code == AVERROR(EINVAL) || code == AVERROR_EOF;
}

/// Of a playlist's qualities, the best up to 1080 lines, or else the smallest.
int bestQualityIn(const AVFormatContext& context)
{
    const auto worth = [](const AVStream* stream) {
        const AVCodecParameters& coding = *stream->codecpar;
        const int lines = std::min(coding.width, coding.height);
        const AVDictionaryEntry* rate = av_dict_get(stream->metadata, "variant_bitrate", nullptr, 0);
        return std::tuple(coding.codec_type == AVMEDIA_TYPE_VIDEO, lines > 0, lines > 1080 ? -lines : lines,
                          rate != nullptr ? std::strtoll(rate->value, nullptr, 10) : 0);
    };
    const std::span streams(context.streams, context.nb_streams);
    return streams.empty() ? -1 : std::ranges::max(streams, {}, worth)->index;
}

Result<Input> withTracks(Input input, const std::string& name)
{
    AVFormatContext* context = input.format.get();
    const int index
        = av_find_best_stream(context, AVMEDIA_TYPE_VIDEO, input.feed ? bestQualityIn(*context) : -1, -1, nullptr, 0);
    if (index < 0 || (context->streams[index]->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0)
        return failure("%1 has no video track", name);
    input.video = context->streams[index];
    // Each of a playlist's qualities may have a sound of its own.
    if (const int sound = av_find_best_stream(context, AVMEDIA_TYPE_AUDIO, -1, input.feed ? index : -1, nullptr, 0);
        sound >= 0)
        input.sound = context->streams[sound];
    input.size = avio_size(context->pb);
    input.start = MediaTime(context->start_time == AV_NOPTS_VALUE ? 0 : context->start_time);
    return input;
}

int readFeed(void* feed, std::uint8_t* bytes, int size)
{
    const std::size_t count
        = static_cast<Feed*>(feed)->read({reinterpret_cast<char*>(bytes), static_cast<std::size_t>(size)});
    return count == 0 ? AVERROR_EOF : static_cast<int>(count);
}

/// For a stream, and for each of its playlists and segments. A server that is briefly away is waited for here, where
/// the demuxer still knows its place in the playlist, so that nothing is lost.
int openPatiently(AVFormatContext* context, AVIOContext** bytes, const char* address, int flags, AVDictionary** options)
{
    static const auto plainOpen = Owned<AVFormatContext>(avformat_alloc_context())->io_open;
    const auto& feed = *static_cast<const Feed*>(context->interrupt_callback.opaque);
    for (const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);;) {
        AVDictionary* own = nullptr;
        av_dict_copy(&own, options != nullptr ? *options : nullptr, 0);
        av_dict_set(&own, "tls_verify", "1", 0); // FFmpeg 8 takes any certificate unless told, each time
        const int code = plainOpen(context, bytes, address, flags, &own);
        av_dict_free(&own);
        const bool mayPass = code == AVERROR_HTTP_SERVER_ERROR || code == AVERROR(ECONNREFUSED)
            || code == AVERROR(ECONNRESET) || code == AVERROR(ETIMEDOUT) || code == AVERROR(ENETUNREACH)
            || code == AVERROR(EIO);
        if (!mayPass || std::chrono::steady_clock::now() > deadline || feed.mustStop() || !feed.mayWait(describe(code)))
            return code;
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
    }
}

} // namespace

Result<Input> Input::open(const std::string& path)
{
    Input input;
    const int code
        = openInto(input, nullptr, "file:" + path, {{"protocol_whitelist", "file"}, {"format_whitelist", containers}});
    if (isUnknownFormat(code))
        return failure("%1 is not a video that can be opened: it is another kind of file, or was cut short before "
                       "its index was written",
                       path);
    if (code < 0)
        return failure("Could not open %1: %2", path, describe(code));
    return withTracks(std::move(input), path);
}

Result<Input> Input::open(Feed feed)
{
    Input input{std::make_unique<Feed>(std::move(feed))};
    const Feed& source = *input.feed;
    AVFormatContext* context = avformat_alloc_context();
    int code = 0;
    if (source.read) {
        constexpr int buffer = 1 << 16;
        input.bytes.reset(avio_alloc_context(static_cast<unsigned char*>(av_malloc(buffer)), buffer, 0,
                                             input.feed.get(), readFeed, nullptr, nullptr));
        context->pb = input.bytes.get();
        code = openInto(input, context, "", {{"protocol_whitelist", "none"}, {"format_whitelist", containers}});
    } else {
        context->interrupt_callback
            = {[](void* asked) { return static_cast<Feed*>(asked)->mustStop() ? 1 : 0; }, input.feed.get()};
        context->io_open = openPatiently;
        code
            = openInto(input, context, source.address,
                       {{"protocol_whitelist", "http,https,httpproxy,rtmp,rtmps,tcp,tls,crypto"},
                        {"format_whitelist", "hls,flv,live_flv,mpegts,mov,matroska,aac,ac3,eac3,mp3,webvtt"},
                        {"headers", source.headers.empty() ? nullptr : source.headers.c_str()},
                        {"extension_picky", "0"}, // the two lists above are the guard, and servers name segments freely
                        {"live_start_index", "-1"},
                        {"seg_max_retry", "2"},
                        {"m3u8_hold_counters", "12"}, // a playlist is stale after the time of about six segments
                        {"rw_timeout", "20000000"}});
    }
    if (isUnknownFormat(code))
        return failure("%1 does not send a video that can be read as it arrives", source.name);
    if (code == AVERROR(EIO) && (source.address.starts_with("https") || source.address.starts_with("rtmps")))
        return failure("Could not open %1: it cannot be found, or its certificate is not trusted", source.name);
    if (code < 0)
        return failure("Could not open %1: %2", source.name, describe(code));
    return withTracks(std::move(input), source.name);
}

} // namespace uproar::ffmpeg
