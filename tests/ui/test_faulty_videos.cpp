#include "media/frame_sampler.h"
#include "tests/support/faulty_videos.h"
#include "tests/ui/driver.h"

using namespace uproar;

namespace {

/// The frame that the detector sees every quarter of a second.
std::vector<int> framesSeen(const SourceFile& video, MediaTime from)
{
    std::vector<int> numbers;
    must(sampleFrames({video.path, video.parts}, {48, 48, 250ms, {from, video.end}, {10ms}, Sampling::Look::colour}, {},
                      [&](std::span<const std::uint8_t> picture) {
                          numbers.push_back(frameNumber(
                              [&](double share) { return picture[3 * static_cast<std::size_t>(share * 48)]; }));
                      }));
    return numbers;
}

} // namespace

class TestFaultyVideos : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void playerDetectorAndLabelsAgree_data()
    {
        QTest::addColumn<QString>("fault");
        for (const QString& fault : videoFaults)
            QTest::newRow(qPrintable(fault)) << fault;
    }

    void playerDetectorAndLabelsAgree()
    {
        QFETCH(QString, fault);
        const Scratch scratch;
        isolateUser(scratch);
        const FaultyVideo made = FaultMaker(scratch, fault).make();
        const QByteArray before = contentsOf(made.files.front());
        Driver app(made.files, u"Ann"_s);
        const SourceFile video = app.session().recording().video;
        QVERIFY2(video.exists(), qPrintable(app.notices()));
        QCOMPARE(video.parts.size(), made.files.size() > 1 || made.isMended ? made.files.size() : 0);
        QCOMPARE_LT(std::abs(toSeconds(video.end) - (made.seconds > 0 ? made.seconds : 13.5)),
                    made.seconds > 0 ? 0.2 : 3);
        QCOMPARE(video.gaps.size(), made.gap ? 1U : 0U);
        if (made.gap)
            QCOMPARE_LT(std::chrono::abs(video.gaps[0].begin - made.gap->begin)
                            + std::chrono::abs(video.gaps[0].end - made.gap->end),
                        300ms);

        const std::vector<int> seen = framesSeen(video, 0s);
        QCOMPARE(framesSeen(video, 9s), std::vector(seen.begin() + 36, seen.end()));
        for (const int quarter : {41, 5, 26, 21, 30, 11}) { // back and forth over the fault
            const int index = quarter + (made.gap && quarter >= 24 ? 40 : 0);
            const MediaTime time = (index * 250ms) + 10ms;
            const int step = made.frameAt(toSeconds(time) + 0.2) == made.frameAt(toSeconds(time) + 0.24) ? 5 : 2;
            QVERIFY2(std::abs(seen.at(index) - made.frameAt(toSeconds(time))) <= step,
                     qPrintable(u"%1 at %2"_s.arg(seen[index]).arg(toSeconds(time))));
            app.seek(time);
            QVERIFY2(std::abs(app.frameOnScreen() - seen[index]) <= 1,
                     qPrintable(u"%1 and %2"_s.arg(app.frameOnScreen()).arg(seen[index])));
        }

        app.seek(5s + 100ms);
        const int slow = app.frameOnScreen();
        app.press(Qt::Key_Period, {}, 2);
        QCOMPARE(app.frameOnScreen(), slow + (fault.startsWith(u"variable") ? 10 : 2));
        app.press(Qt::Key_Comma, {}, 2);
        QCOMPARE(app.frameOnScreen(), slow);

        // A label that is begun after the fault leads back to its frame, for both.
        app.press(Qt::Key_2, Qt::ControlModifier);
        app.seek(video.end - 2500ms);
        const int labelled = app.frameOnScreen();
        app.press({Qt::Key_I, Qt::Key_Period, Qt::Key_Period});
        QCOMPARE(app.frameOnScreen(), labelled + 2);
        app.press({Qt::Key_O, Qt::Key_Home});
        const MediaTime begin = must(app.session().project()->marks()).at(0).span.begin;
        app.seek(begin);
        QCOMPARE(app.frameOnScreen(), labelled);
        QCOMPARE(framesSeen(video, begin).at(0), labelled);

        // Playing goes on through the fault, and passes over a gap.
        app.seek(5700ms);
        app.press(Qt::Key_Space);
        const int after = made.gap ? 406 : 156;
        QTRY_VERIFY_WITH_TIMEOUT(!app.player().picture().isNull() && app.frameOnScreen() >= after, 6s);
        app.press(Qt::Key_K);
        QCOMPARE(contentsOf(made.files.front()), before);
    }
};

QTEST_MAIN(TestFaultyVideos)
#include "test_faulty_videos.moc"
