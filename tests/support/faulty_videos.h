#pragma once

// Synthetic videos with the faults of real recordings. Their frames are numbered as `Scratch::numberedClip` does.

#include "tests/support/support.h"

#include <QtEndian>

namespace uproar {

struct FaultyVideo {
    std::vector<std::string> files; // several for the parts of a broadcast
    double seconds = 12;
    /// The frame that belongs at a time, at 25 a second.
    std::function<int(double)> frameAt = [](double time) { return static_cast<int>(time * 25); };
    std::optional<TimeSpan> gap;
    bool isMended = false;
};

inline const QStringList videoFaults{
    u"hevc.mp4"_s,          u"hevc.flv"_s,         u"hevc-id-12.flv"_s, u"hevc.ts"_s,      u"av1.mp4"_s,
    u"av1.webm"_s,          u"av1.flv"_s,          u"portrait.mkv"_s,   u"rotated.mp4"_s,  u"variable.mp4"_s,
    u"variable.mkv"_s,      u"variable.flv"_s,     u"silent.ts"_s,      u"late.ts"_s,      u"late.flv"_s,
    u"late.mkv"_s,          u"late.mp4"_s,         u"wrapping.ts"_s,    u"forward.ts"_s,   u"forward.flv"_s,
    u"forward.mkv"_s,       u"encoded-jump.mp4"_s, u"renumbered.ts"_s,  u"resampled.ts"_s, u"backward.ts"_s,
    u"backward.flv"_s,      u"repeated.flv"_s,     u"stray.flv"_s,      u"gap.ts"_s,       u"gap.flv"_s,
    u"gap.mkv"_s,           u"gap.mp4"_s,          u"resized.ts"_s,     u"resized.flv"_s,  u"resized-hevc.flv"_s,
    u"resized.mkv"_s,       u"cut.ts"_s,           u"cut.flv"_s,        u"cut.mkv"_s,      u"cut.mp4"_s,
    u"cut-fragments.mp4"_s, u"parts.flv"_s,        u"parts.mp4"_s,      u"parts.ts"_s};

class FaultMaker {
public:
    FaultMaker(const Scratch& scratch, const QString& fault)
        : m_scratch(scratch)
        , m_name(fault.toStdString())
        , m_fault(fault.section(u'.', 0, 0))
        , m_ending('.' + fault.section(u'.', 1).toStdString())
    {
    }

    FaultyVideo make() const
    {
        if (m_fault == u"forward")
            return {.files = {joined(piece(0, 6), piece(6, 6, u"-output_ts_offset 80000"_s))}, .isMended = true};
        if (m_fault == u"encoded-jump")
            return {.files = {piece(0, 12, u"-an -fps_mode passthrough"_s, u",setpts='PTS+gte(N,141)*9000/TB'"_s)},
                    .isMended = true};
        if (m_fault == u"backward")
            return {.files = {joined(piece(0, 6), piece(6, 6))}, .isMended = true};
        if (m_fault == u"renumbered")
            return {.files = {joined(piece(0, 6), piece(6, 6, u"-output_ts_offset 6 -mpegts_start_pid 400"_s))},
                    .isMended = true};
        if (m_fault == u"resampled")
            return {{joined(piece(0, 6, u"-ar 22050"_s), piece(6, 6, u"-output_ts_offset 6"_s))}};
        if (m_fault == u"gap")
            return withGap({joined(piece(0, 6), piece(16, 6, u"-output_ts_offset 16"_s))});
        if (m_fault == u"parts")
            return withGap(
                {renamed(piece(0, 6), "20240105-200000"), renamed(piece(16, 6, u"-s 256x144"_s), "20240105-200016")});
        if (m_fault.startsWith(u"resized"))
            return {.files
                    = {joined(piece(0, 6, codec()), piece(6, 6, codec() + u" -s 320x240 -output_ts_offset 6"_s))},
                    .isMended = m_ending == ".flv"};
        if (m_fault == u"variable") // from 4 s to 8 s only every fifth frame is left
            return {{piece(0, 12, u"-fps_mode vfr"_s, u",select='not(between(n,100,199)*mod(n,5))'"_s)},
                    12,
                    [](double time) {
                        const int frame = static_cast<int>(time * 25);
                        return frame >= 100 && frame < 200 ? frame / 5 * 5 : frame;
                    }};
        if (m_fault == u"rotated")
            return {{m_scratch.ffmpeg(m_name,
                                      u"-display_rotation 90 -i %1 -c copy"_s.arg(
                                          QString::fromStdString(piece(0, 12, {}, u",transpose=clock"_s))))}};
        if (m_fault.startsWith(u"cut")) {
            const QString index
                = m_fault == u"cut" ? u"-movflags faststart"_s : u"-movflags frag_keyframe+delay_moov"_s;
            const QByteArray whole = contentsOf(piece(0, 24, m_ending == ".mp4" ? index : QString()));
            return {{m_scratch.write(m_name, whole.first(whole.size() * 6 / 10))}, 0};
        }
        if (m_fault == u"repeated" || m_fault == u"stray" || m_fault == u"hevc-id-12")
            return {.files = {m_scratch.write(m_name, spoiled(tagsOf(contentsOf(piece(0, 12, codec())))))},
                    .isMended = m_fault != u"hevc-id-12"};
        const QMap<QString, QString> options{{u"portrait"_s, u"-s 120x200"_s},
                                             {u"silent"_s, u"-an"_s},
                                             {u"late"_s, u"-output_ts_offset 36000"_s},
                                             {u"wrapping"_s, u"-output_ts_offset 95437"_s}};
        return {{piece(0, 12, options.value(m_fault, codec()))}};
    }

private:
    static constexpr qsizetype flvHeader = 13;

    QString codec() const
    {
        if (m_fault.contains(u"hevc"))
            return u"-c:v libx265 -x265-params log-level=none:keyint=50:scenecut=0:open-gop=0"_s;
        const QString sound = m_ending == ".webm" ? u" -c:a libopus"_s : QString();
        return m_fault == u"av1" ? u"-c:v libaom-av1 -cpu-used 8 -usage realtime"_s + sound : QString();
    }

    /// With the frames from second `from` on. Its sound has no lead-in, so that the first frame is at the file's start.
    std::string piece(int from, int seconds, const QString& options = {}, const QString& filters = {}) const
    {
        return m_scratch.ffmpeg(
            std::to_string(from) + '-' + m_name,
            u"-f lavfi -i \"color=s=12x2:r=25:d=%1,geq=lum='16+219*mod(floor((N+%2)/pow(2,X)),2)':cb=128:cr=128,"
            "scale=192:108:flags=neighbor,setsar=1%3\" -itsoffset 0.03 -f lavfi -i sine=d=%4:r=48000 -c:v libx264 -g 50 -sc_threshold 0 -c:a aac %5 %6"_s
                .arg(seconds)
                .arg(from * 25)
                .arg(filters)
                .arg(seconds - 0.07)
                .arg(m_ending == ".ts" ? u"-avoid_negative_ts disabled"_s : QString(), options));
    }

    std::string renamed(const std::string& path, const std::string& stamp) const
    {
        return m_scratch.write("live-777-" + stamp + m_ending, contentsOf(path));
    }

    static FaultyVideo withGap(std::vector<std::string> files)
    {
        return {.files = std::move(files), .seconds = 22, .gap = TimeSpan{6s, 16s}};
    }

    /// Byte by byte, as a recorder writes on after a hitch. The indexed containers get it from MPEG-TS, with its times.
    std::string joined(const std::string& first, const std::string& second) const
    {
        if (m_ending == ".ts" || m_ending == ".flv")
            return m_scratch.write(m_name,
                                   contentsOf(first) + contentsOf(second).sliced(m_ending == ".flv" ? flvHeader : 0));
        const std::string stream = FaultMaker(m_scratch, m_fault + u".ts"_s).make().files.front();
        return m_scratch.ffmpeg(m_name, u"-copyts -i %1 -c copy"_s.arg(QString::fromStdString(stream)));
    }

    static QByteArrayList tagsOf(const QByteArray& flv)
    {
        QByteArrayList tags{flv.first(flvHeader)};
        for (qsizetype at = flvHeader; at < flv.size(); at += tags.back().size())
            tags << flv.sliced(at, 15 + (qFromBigEndian<quint32>(flv.constData() + at) & 0xFFFFFFU));
        return tags;
    }

    QByteArray spoiled(QByteArrayList tags) const
    {
        constexpr char video = 9;
        const auto middle = std::find_if(tags.begin() + (tags.size() / 2), tags.end(),
                                         [](const QByteArray& tag) { return tag[0] == video; })
            - tags.begin();
        if (m_fault == u"repeated")
            return tags.first(middle).join() + tags.sliced(middle - 200).join();
        if (m_fault == u"stray")
            tags[middle][4] = 3; // some minutes ahead
        for (QByteArray& tag : tags) {
            if (m_fault == u"hevc-id-12" && tag[0] == video)
                tag = withOldHevcId(tag);
        }
        return tags.join();
    }

    /// Bilibili's own numbering, from before FLV had one for HEVC.
    static QByteArray withOldHevcId(const QByteArray& tag)
    {
        const int type = tag[11] & 0x0F;
        if (type > 3)
            return {};
        QByteArray body
            = QByteArray(1, static_cast<char>((tag[11] & 0x70) | 12)) + static_cast<char>(type == 3 ? 1 : type);
        body += QByteArray(type == 1 ? 0 : 3, '\0') + tag.sliced(16).chopped(4);
        const auto number = [](qsizetype value) {
            QByteArray bytes(4, '\0');
            qToBigEndian(static_cast<quint32>(value), bytes.data());
            return bytes;
        };
        return tag.first(1) + number(body.size()).sliced(1) + tag.sliced(4, 7) + body + number(body.size() + 11);
    }

    const Scratch& m_scratch;
    std::string m_name;
    QString m_fault;
    std::string m_ending;
};

} // namespace uproar
