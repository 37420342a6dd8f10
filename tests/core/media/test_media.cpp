#include "media/frame_sampler.h"
#include "media/video_file.h"
#include "media/video_writer.h"
#include "tests/support/support.h"

using namespace uproar;

namespace {

Result<std::vector<int>> sampledNumbers(const std::string& path, TimeSpan span, const Job& job = {})
{
    std::vector<int> numbers;
    UPROAR_CHECK(sampleFrames(path, {48, 8, 125ms, span}, job, [&](std::span<const std::uint8_t> picture) {
        numbers.push_back(frameNumber([&](double share) { return picture[static_cast<std::size_t>(share * 48)]; }));
    }));
    return numbers;
}

} // namespace

class TestMedia : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private Q_SLOTS:
    void framesArePickedByTimestamp()
    {
        for (const int rate : {5, 25, 60}) {
            const std::string path = m_scratch.numberedClip("clip.mp4", 4, QString::number(rate));
            QCOMPARE(must(probeVideo(path)).duration, 4s);
            const std::vector<int> numbers = must(sampledNumbers(path, {{}, 1h}));
            QCOMPARE(numbers.size(), 32U);
            for (int index = 0; index < 32; ++index)
                QCOMPARE(numbers[index], index * rate / 8);
        }
    }

    void aRegionAndItsColoursAreThoseThatAPlayerShows()
    {
        const std::string stored = m_scratch.ffmpeg(
            "corners.mp4",
            u"-f lavfi -i color=red:s=1280x720:d=1,drawbox=640:0:640:360:0x20c040:fill,drawbox=0:360:640:360:blue:fill,drawbox=640:360:640:360:white:fill -vf scale=out_color_matrix=bt709 -colorspace bt709 -preset ultrafast"_s);
        const auto pictureOf = [](const std::string& path, Sampling::Look look, Region region) {
            std::vector<std::uint8_t> picture;
            must(sampleFrames(path, {16, 16, 1s, {{}, 1s}, {0s}, look, region}, {},
                              [&](auto bytes) { picture.assign_range(bytes); }));
            return picture;
        };
        const auto isNear = [](const std::uint8_t* pixel, const auto* wanted) {
            return std::equal(pixel, pixel + 3, wanted,
                              [](int a, auto b) { return std::abs(a - static_cast<std::uint8_t>(b)) <= 4; });
        };
        QVERIFY(isNear(pictureOf(stored, Sampling::Look::colour, {550, 0, 1000, 450}).data(), "\x20\xc0\x40"));
        for (const char* display : {"0", "90", "180", "270", "0 -display_hflip", "0 -display_vflip",
                                    "90 -display_hflip", "90 -display_vflip"}) {
            const std::string turned = m_scratch.ffmpeg(
                "turned.mp4", u"-display_rotation %1 -i %2 -c copy"_s.arg(display, QString::fromStdString(stored)));
            const QByteArray shown = contentsOf(m_scratch.ffmpeg(
                "shown.rgb", u"-i %1 -frames 1 -s 16x16 -pix_fmt rgb24"_s.arg(QString::fromStdString(turned))));
            const char* topRight = shown.data() + (3 * 15);
            QVERIFY(isNear(pictureOf(turned, Sampling::Look::colour, {}).data(), shown.data()));
            QVERIFY(isNear(pictureOf(turned, Sampling::Look::mirroredColour, {}).data(), topRight));
            QVERIFY(isNear(&pictureOf(turned, Sampling::Look::colour, {550, 0, 1000, 450})[3 * 255], topRight));
        }
    }

    void aLaterStartGivesTheSamePictures()
    {
        for (const std::string name : {"clip.mp4", "clip.mkv", "clip.flv", "clip.ts"}) {
            const std::string path = m_scratch.numberedClip(name, 12);
            const std::vector<int> all = must(sampledNumbers(path, {{}, 11s}));
            QCOMPARE(must(sampledNumbers(path, {7s, 11s})), std::vector(all.begin() + (7 * 8), all.end()));
        }
    }

    void remuxingKeepsMediaTime()
    {
        const std::string stream = m_scratch.numberedClip("late.ts", 6, u"25"_s, u"-output_ts_offset 7200"_s);
        QVERIFY(!must(probeVideo(stream)).seeksExactly);
        must(remux(stream, m_scratch.path("copy"), {}));
        QVERIFY(must(probeVideo(m_scratch.path("copy"))).seeksExactly);
        QCOMPARE(must(sampledNumbers(m_scratch.path("copy"), {{}, 5s})), must(sampledNumbers(stream, {{}, 5s})));
    }

    void aCutFileGivesWhatItHas()
    {
        const QByteArray whole = contentsOf(m_scratch.numberedClip("whole.flv", 12));
        const std::vector<int> numbers
            = must(sampledNumbers(m_scratch.write("cut.flv", whole.first(whole.size() / 2)), {{}, 12s}));
        QVERIFY(numbers.size() > 30 && numbers.size() < 60);
        QVERIFY(std::ranges::is_sorted(numbers));
    }

    void otherFilesAreRefused()
    {
        const std::string clip = m_scratch.numberedClip("whole.mp4", 2);
        QVERIFY(errorOf(probeVideo(m_scratch.write("cut.mp4", contentsOf(clip).first(4000)))).contains("cut short"));
        QVERIFY(errorOf(probeVideo(m_scratch.write("notes.txt", QByteArray(5000, 'a')))).contains("not a video"));
        QVERIFY(
            errorOf(probeVideo(m_scratch.ffmpeg("sound.m4a", u"-f lavfi -i sine -t 1"_s))).contains("no video track"));
        QVERIFY(errorOf(probeVideo(m_scratch.write("list.mp4", "ffconcat version 1.0\nfile whole.mp4\n")))
                    .contains("not a video"));
    }

    void samplingCanBeCancelled()
    {
        std::stop_source stop;
        int pictures = 0;
        const Result<> result = sampleFrames(m_scratch.numberedClip("clip.mp4", 4), {48, 8, 125ms, {{}, 4s}},
                                             {stop.get_token()}, [&](auto) { ++pictures, stop.request_stop(); });
        QVERIFY(result.error().cancelled);
        QCOMPARE(pictures, 1);
    }

    void aWrittenVideoReadsBack()
    {
        std::vector<std::uint32_t> pixels(std::size_t{96} * 32);
        const auto draw = [&](MediaTime time) {
            for (std::size_t index = 0; index < pixels.size(); ++index)
                pixels[index] = ((time / 125ms) >> (index % 96 / 8)) % 2 == 1 ? 0xFFFFFFFF : 0xFF000000;
            return RgbPicture{reinterpret_cast<std::uint8_t*>(pixels.data()), 96, 32, 96 * 4};
        };
        must(writeVideo(m_scratch.path("made.mkv"), {96, 32, 8, 1s, draw, [](double) { return 0.1F; }}, {}));
        QCOMPARE(must(sampledNumbers(m_scratch.path("made.mkv"), {{}, 1s})), (std::vector{0, 1, 2, 3, 4, 5, 6, 7}));
    }
};

QTEST_GUILESS_MAIN(TestMedia)
#include "test_media.moc"
