#include "render/bullet_layout.h"
#include "render/bullet_sprites.h"
#include "render/curves.h"
#include "tests/support/support.h"

#include <random>

using namespace uproar;

namespace {

float widthByLength(const Comment& comment)
{
    return 12 * static_cast<float>(comment.text.size());
}

int countPixels(const QImage& image, const std::function<bool(QColor)>& matches)
{
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            count += image.pixelColor(x, y).alpha() > 200 && matches(image.pixelColor(x, y)) ? 1 : 0;
    }
    return count;
}

} // namespace

class TestRender : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void bulletsNeverCollideAndStayInTheirArea()
    {
        for (unsigned seed = 0; seed < 8; ++seed) {
            std::mt19937 random(seed);
            std::vector<Comment> comments;
            for (MediaTime time{}; time < 60s; time += MediaTime(random() % (20'000U << seed)))
                comments.push_back({time,
                                    std::string(1 + (random() % (seed % 2 == 0 ? 8 : 90)), 'x'),
                                    {},
                                    white,
                                    static_cast<Placement>(random() % 8 == 0 ? 1 + (random() % 2) : 0)});
            const BulletStage stage{800, 20, 4 + static_cast<int>(seed * 2), 400};
            const BulletLayout layout(comments, stage, widthByLength);
            std::size_t seen = 0;
            for (MediaTime time{}; time < 70s; time += 97ms) {
                const std::vector<Bullet> bullets = layout.at(time);
                seen += bullets.size();
                for (auto first = bullets.begin(); first != bullets.end(); ++first) {
                    QVERIFY(std::none_of(bullets.begin(), first,
                                         [&](const Bullet& other) { return other.box.intersects(first->box); }));
                    QVERIFY(first->box.bottom()
                            <= (comments[first->comment].placement == Placement::bottom ? 400 : stage.lines * 20));
                }
            }
            QCOMPARE_GT(seen, 1000U);
        }
    }

    void aLiveChatGrowsWithoutMovingOrCrowdingABullet()
    {
        std::mt19937 random(3);
        std::vector<Comment> comments;
        BulletLayout layout({}, {800, 20, 9, 400}, widthByLength);
        for (MediaTime now = 1s, time{}; now < 60s; now += 1s) {
            const std::vector<Bullet> before = layout.at(now - 1001ms);
            const auto dropped
                = std::erase_if(comments, [&](const Comment& comment) { return comment.time < now - 12s; });
            for (; time < now; time += MediaTime(random() % 400'000))
                comments.push_back({time,
                                    std::string(1 + (random() % 30), 'x'),
                                    {},
                                    white,
                                    static_cast<Placement>(random() % 8 == 0 ? 1 : 0)});
            layout.extend(comments, static_cast<int>(dropped), widthByLength);
            QVERIFY(std::ranges::equal(before, layout.at(now - 1001ms), {}, &Bullet::box, &Bullet::box));
            const std::vector<Bullet> bullets = layout.at(now);
            QVERIFY(!bullets.empty());
            for (auto first = bullets.begin(); first != bullets.end(); ++first) {
                QCOMPARE(first->box.width(), widthByLength(comments[first->comment]));
                QVERIFY(std::none_of(bullets.begin(), first,
                                     [&](const Bullet& other) { return other.box.intersects(first->box); }));
            }
        }
    }

    void aPositionFollowsFromTheTimeAlone()
    {
        const std::vector<Comment> comments{
            {10s, "0123456789"}, {30s, "top", {}, white, Placement::top}, {30s, "low", {}, white, Placement::bottom}};
        const BulletLayout layout(comments, {800, 20, 5, 400}, widthByLength);
        QCOMPARE(layout.at(14s).at(0).box, QRectF(340, 0, 120, 20));
        QCOMPARE(layout.at(10s).at(0).box.left(), 800.0);
        QVERIFY(layout.at(10s - 1us).empty() && layout.at(18s).empty() && layout.at(34s).empty());
        QCOMPARE(layout.at(33s).at(0).box, QRectF(382, 0, 36, 20));
        QCOMPARE(layout.at(33s).at(1).box, QRectF(382, 380, 36, 20));
    }

    void spritesHaveTheirColourWithChineseAndEmoji()
    {
        BulletSprites sprites(40, 2);
        const auto draw = [&](const Comment& comment) { return sprites.draw(comment, sprites.widthOf(comment)); };
        QCOMPARE_GT(countPixels(draw({{}, "太强了", {}, 0x00FF00}), [](QColor pixel) { return pixel == Qt::green; }),
                    500);
        QVERIFY(draw({{}, "太强了"}) != draw({{}, "哈哈哈"})); // missing glyphs would all be the same box
        QCOMPARE_GT(countPixels(draw({{}, "🔥"}), [](QColor pixel) { return pixel.red() > 200 && pixel.blue() < 100; }),
                    200);
    }

    void aOneSecondSpikeStaysVisibleAtEveryZoom()
    {
        Curve scores(14'400, 0.1F);
        scores[7'205] = 0.9F;
        QCOMPARE(columnPeaks(scores, {{{}, 4h}, 0, 1200})[600], 0.9F);
        QCOMPARE(quantile(columnPeaks(scores, {{7203s, 7208s}, 0, 1000}), 1), 0.9F);
        QVERIFY(std::isnan(columnPeaks(scores, {{{}, 5h}, 0, 100})[90]));
    }
};

QTEST_MAIN(TestRender)
#include "test_render.moc"
