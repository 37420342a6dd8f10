#include "workflow/demo_scene.h"

#include <QPainter>

#include <cmath>
#include <numbers>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

constexpr double actSeconds = 8;
constexpr int deskTop = 280;
constexpr std::array<QRgb, 4> accents{0xF2B134, 0x4FB0C6, 0xED6A5A, 0x9BC53D};

const std::vector<Cue> script{{40s, Mood::cheering, 5},
                              {135s, Mood::laughter, 7},
                              {255s, Mood::surprise, 4},
                              {345s, Mood::cheering, 8},
                              {430s, Mood::laughter, 4}};

const Cue* cueAt(double seconds)
{
    const auto found = std::ranges::find_if(script, [seconds](const Cue& cue) {
        return seconds >= toSeconds(cue.time) && seconds < toSeconds(cue.time) + actSeconds;
    });
    return found == script.end() ? nullptr : &*found;
}

QImage room(const QColor& wall)
{
    QImage image(DemoScene::size, QImage::Format_RGB32);
    image.fill(wall);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int shelf = 0; shelf < 2; ++shelf) {
        const int y = 130 + (70 * shelf);
        painter.fillRect(40, y, 150, 6, wall.lighter(150));
        for (int item = 0; item < 4; ++item)
            painter.fillRect(50 + (item * 34), y - 26 - (item % 2 * 10), 24, 26 + (item % 2 * 10),
                             QColor(accents[(item + shelf) % 4]).darker(125));
    }
    painter.fillRect(480, 80, 110, 120, wall.lighter(170));
    painter.fillRect(533, 80, 4, 120, wall);
    painter.fillRect(480, 138, 110, 4, wall);
    painter.fillRect(0, deskTop, image.width(), image.height(), QColor(0x6B4F3A));
    QFont font;
    font.setPixelSize(13);
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(QColor(0xF0E2D0));
    painter.drawText(QRect(14, deskTop + 8, 400, 20), u"SYNTHETIC DEMO"_s);
    return image;
}

void paintPresenter(QPainter& painter, QPointF neck, double handLift, double mouth)
{
    const QColor skin(0xF1C9A5);
    painter.setBrush(QColor(0x3D7EA6));
    painter.drawRoundedRect(QRectF(neck + QPointF(-52, 0), QSizeF(104, 170)), 34, 34);
    painter.setBrush(QColor(0x2B2118));
    painter.drawEllipse(neck + QPointF(0, -46), 41, 41);
    painter.setBrush(skin);
    painter.drawEllipse(neck + QPointF(0, -34), 35, 37);
    for (const int side : {-1, 1})
        painter.drawEllipse(neck + QPointF(side * 70, 66 - handLift), 13, 13);
    painter.setBrush(QColor(0x2B2118));
    for (const int side : {-1, 1})
        painter.drawEllipse(neck + QPointF(side * 13, -40), 3.5, 4.5);
    painter.drawEllipse(neck + QPointF(0, -17), 9, 2 + mouth);
}

void paintConfetti(QPainter& painter, double elapsed)
{
    for (int piece = 0; piece < 70; ++piece) {
        const double y = std::fmod((piece * 53) + (elapsed * (110 + (piece % 7 * 25))), deskTop);
        painter.fillRect(QRectF(((piece * 97) % 640) + (14 * std::sin((elapsed * 4) + piece)), y, 10, 10),
                         QColor(accents[piece % 4]));
    }
}

} // namespace

DemoScene::DemoScene()
    : m_rooms{room(QColor(0x33415C)), room(QColor(0x4A2F52))}
{
}

std::vector<Cue> DemoScene::cues()
{
    return script;
}

QImage& DemoScene::pictureAt(MediaTime time)
{
    const double now = toSeconds(time);
    const Cue* cue = cueAt(now);
    const double elapsed = cue != nullptr ? now - toSeconds(cue->time) : 0;
    const double effort = std::min({1.0, elapsed * 2, (actSeconds - elapsed) * 2});
    const auto during = [&](Mood mood) { return cue != nullptr && cue->mood == mood ? effort : 0; };

    m_picture = m_rooms[time >= 200s && time < 305s ? 1 : 0];
    QPainter painter(&m_picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setClipRect(0, 0, size.width(), deskTop);
    const double jump = during(Mood::cheering) * 50 * std::abs(std::sin(elapsed * 5));
    const double dash = during(Mood::laughter) * 170 * std::sin(elapsed * 2.4);
    paintPresenter(painter, {310 + (7 * std::sin(now * 0.9)) + dash, 185 - jump},
                   (8 * std::sin(now * 2.1)) + (110 * effort), 3 * std::abs(std::sin(now * 7)));

    const double side = 46 + (during(Mood::surprise) * (150 + (20 * std::sin(elapsed * 6))));
    const double toss = during(Mood::laughter) * 150 * std::abs(std::sin(elapsed * 3));
    painter.setBrush(QColor(accents[0]));
    painter.drawRoundedRect(QRectF(435 - (side / 2) + dash, deskTop - side - toss, side, side), 6, 6);
    if (during(Mood::cheering) > 0)
        paintConfetti(painter, elapsed);
    return m_picture;
}

float DemoScene::soundAt(double seconds)
{
    constexpr std::array notes{261.63, 329.63, 392.0, 440.0, 392.0, 329.63, 293.66, 329.63};
    const double pace = cueAt(seconds) != nullptr ? 6 : 1.5;
    const double beat = seconds * pace;
    const double into = beat - std::floor(beat);
    const double loudness = 0.1 * std::min(1.0, into * 40) * (1 - into) * (1 - into);
    return static_cast<float>(
        loudness * std::sin(2 * std::numbers::pi * notes[static_cast<std::size_t>(beat) % notes.size()] * into / pace));
}

} // namespace uproar
