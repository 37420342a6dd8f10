#include "media/clock_mender.h"
#include "media/frame_sampler.h"
#include "media/jump_judge.h"
#include "media/video_file.h"
#include "tests/support/faulty_videos.h"

#include <random>

using namespace uproar;

class TestClock : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aLiveServersJumpCountsForTheTimeThatPassed()
    {
        JumpJudge judge; // of segments of 6 s, each of which comes at once when it is complete
        const JumpJudge::Instant start;
        for (MediaTime end{}; end < 30s; end += 40ms)
            judge.notePicture(end, start + (((end / 6s) + 1) * 6s));
        QCOMPARE(judge.lengthOf(120s, 30s, start + 36s), 0s); // an advert
        QCOMPARE(judge.lengthOf(12s, 30s, start + 49s), 12s); // two segments have been lost
        QVERIFY(std::chrono::abs(judge.lengthOf(0s, 30s, start + 56s) - 20s) < 1s); // the encoder has started again
    }

    /// The sound lies up to half a second ahead of the picture in the file, or behind it.
    void anyJumpsLeaveAnEvenClockWithItsSoundInStep()
    {
        for (unsigned seed = 0; seed < 50; ++seed) {
            std::mt19937 random(seed);
            constexpr int frames = 2000;
            std::vector<MediaTime> raw;
            for (MediaTime time{}; raw.size() < frames; time += 40ms) {
                if (raw.size() % 200 == 100)
                    time += random() % 2 == 0 ? -std::chrono::seconds(2 + (random() % 9000))
                                              : std::chrono::seconds(700 + (random() % 900'000));
                raw.push_back(time);
            }
            ClockMender mender(true);
            const int lead = static_cast<int>(random() % 25) - 12;
            int lost = 0;
            for (int added = 0, frame = 0; frame < frames; ++frame) {
                for (; added < frames && mender.waiting() <= ClockMender::lookAhead; ++added)
                    mender.addPicture({raw[added] + 80ms, raw[added], static_cast<std::size_t>(added)});
                QCOMPARE(mender.takePicture()->decoded, frame * 40ms);
                if (const int sound = frame + lead; sound >= 0 && sound < frames) {
                    const std::optional<MediaTime> shift = mender.shiftOfSound(raw[sound]);
                    QVERIFY(!shift || raw[sound] + *shift == sound * 40ms);
                    lost += shift ? 0 : 1;
                }
            }
            QCOMPARE(lost, 0);
        }
    }

    void soundThatJumpsAloneComesBack()
    {
        ClockMender mender(true);
        std::optional<MediaTime> shift;
        for (int frame = 0; frame < 500; ++frame) {
            mender.addPicture({frame * 40ms, frame * 40ms});
            std::ignore = mender.takePicture();
            shift = mender.shiftOfSound((frame * 40ms) + (frame > 100 ? 5h : 0h));
        }
        QCOMPARE(shift, -5h);
        QVERIFY(!mender.hasMended());
    }

    void theCopyKeepsItsSoundThroughEveryJump()
    {
        for (const QString& fault : {u"forward.ts"_s, u"backward.flv"_s, u"repeated.flv"_s}) {
            const Scratch scratch;
            const std::string path = FaultMaker(scratch, fault).make().files.front();
            must(remux({path, {{path}}}, scratch.path("copy.mkv"), {}));
            const QByteArray samples = contentsOf(scratch.ffmpeg(
                "sound.raw", u"-i %1 -ar 1000 -f u8"_s.arg(QString::fromStdString(scratch.path("copy.mkv")))));
            QCOMPARE_LT(std::abs(samples.size() - 12'000), 200);
            QCOMPARE_LT(std::chrono::abs(must(probeVideo(scratch.path("copy.mkv"))).duration - 12s), 200ms);
        }
    }

    void whatCannotBeReadIsMeasured()
    {
        const Scratch scratch;
        const QByteArray whole = contentsOf(scratch.numberedClip("a.flv", 12));
        QCOMPARE(must(surveyVideo(scratch.path("a.flv"))).shareRead, 1.0);
        QCOMPARE_LT(must(surveyVideo(scratch.write("b.flv", whole + QByteArray(whole.size(), 'x')))).shareRead, 0.55);
    }

    void aStillPictureIsNoGapWhileItsSoundGoesOn()
    {
        const Scratch scratch;
        const QString still = u"-vf select='not(between(t,3,9))' -fps_mode vfr"_s;
        for (const std::string name : {"a.mp4", "a.mkv"}) {
            QVERIFY(must(surveyVideo(scratch.numberedClip(name, 12, u"25"_s, still))).gaps.empty());
            QCOMPARE(must(surveyVideo(scratch.numberedClip(name, 12, u"25"_s, still + u" -an"_s))).gaps.size(), 1U);
            const VideoSurvey slides = must(surveyVideo(scratch.numberedClip(name, 60, u"1/5"_s, u"-an"_s)));
            QVERIFY(slides.gaps.empty() && !slides.promised && slides.duration == 60s);
        }
    }
};

QTEST_GUILESS_MAIN(TestClock)
#include "test_clock.moc"
