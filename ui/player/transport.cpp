#include "ui/player/transport.h"

#include "ui/player/bullet_controls.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"

#include <QComboBox>
#include <QSettings>
#include <QSlider>

using namespace std::chrono_literals;

namespace uproar {

Transport::Transport(Player& player, VideoView& view, Commands& commands)
    : m_player(player)
{
    setStyleName(this, "transport");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 4, 8, 4);
    row->setSpacing(4);
    addMotion(commands);

    QLabel* time = plainLabel({});
    QFont figures = time->font();
    figures.setFeature("tnum", 1);
    time->setFont(figures);
    time->setAccessibleName(tr("Position"));
    time->setFixedSize(
        QFontMetrics(figures).size(0, QStringLiteral("000:00:00.000 / 000:00:00"))); // spares a layout pass
    const auto showTime = [&player, time] {
        const Precision precision = player.isPlaying() ? Precision::seconds : Precision::milliseconds;
        time->setText(QStringLiteral("%1 / %2").arg(qText(player.now(), precision), qText(player.duration())));
    };
    connect(&player, &Player::advanced, this, showTime);
    connect(&player, &Player::stateChanged, this, showTime);
    row->addSpacing(8);
    row->addWidget(time);
    row->addStretch();

    addSpeed(commands);
    addSound(commands);
    addBullets(view, commands);
}

void Transport::addMotion(Commands& commands)
{
    const auto add = [&](const QString& text, QKeyCombination key, std::function<void()> run) {
        return commands.add(Commands::playback, text, {key}, std::move(run));
    };
    QAction* play = add(tr("Play or pause"), Qt::Key_Space, [this] { m_player.setPlaying(!m_player.isPlaying()); });
    play->setAutoRepeat(false);
    add(tr("Pause"), Qt::Key_K, [this] { m_player.setPlaying(false); });
    QAction* back = add(tr("One frame back"), Qt::Key_Comma, [this] { m_player.step(-1); });
    QAction* forward = add(tr("One frame forward"), Qt::Key_Period, [this] { m_player.step(1); });
    add(tr("Back 5 seconds"), Qt::Key_Left, [this] { m_player.seek(m_player.now() - 5s); });
    add(tr("Forward 5 seconds"), Qt::Key_Right, [this] { m_player.seek(m_player.now() + 5s); });
    add(tr("Back 1 second"), Qt::SHIFT | Qt::Key_Left, [this] { m_player.seek(m_player.now() - 1s); });
    add(tr("Forward 1 second"), Qt::SHIFT | Qt::Key_Right, [this] { m_player.seek(m_player.now() + 1s); });
    add(tr("To the start"), Qt::Key_Home, [this] { m_player.seek({}); });

    back->setIcon(iconOf(Glyph::frameBack));
    forward->setIcon(iconOf(Glyph::frameForward));
    play->setIcon(iconOf(Glyph::play));
    connect(&m_player, &Player::stateChanged, this,
            [this, play] { play->setIcon(iconOf(m_player.isPlaying() ? Glyph::pause : Glyph::play)); });
    for (QAction* action : {back, play, forward})
        layout()->addWidget(buttonFor(action));
}

void Transport::addSpeed(Commands& commands)
{
    auto* speeds = new QComboBox;
    speeds->setAccessibleName(tr("Speed"));
    speeds->setToolTip(tr("Speed (J slower, L faster)"));
    speeds->setFocusPolicy(Qt::TabFocus);
    for (const double speed : Player::speeds)
        speeds->addItem(tr("%1×").arg(speed), speed);
    speeds->setCurrentIndex(speeds->findData(m_player.speed()));
    connect(speeds, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_player.setSpeed(Player::speeds[index]); });
    layout()->addWidget(speeds);

    const auto change = [this, speeds](int by) {
        if (m_player.isPlaying()) // from a pause, these keys only start playback
            speeds->setCurrentIndex(std::clamp(speeds->currentIndex() + by, 0, speeds->count() - 1));
        m_player.setPlaying(true);
    };
    commands.add(Commands::playback, tr("Slower"), {Qt::Key_J}, [change] { change(-1); });
    commands.add(Commands::playback, tr("Faster"), {Qt::Key_L}, [change] { change(1); });
}

void Transport::addSound(Commands& commands)
{
    auto* volume = new QSlider(Qt::Horizontal);
    volume->setAccessibleName(tr("Volume"));
    volume->setFocusPolicy(Qt::TabFocus);
    volume->setRange(0, 100);
    volume->setFixedWidth(70);
    volume->setValue(QSettings().value("volume", 100).toInt());
    QAction* mute = commands.add(Commands::playback, tr("Mute"), {Qt::Key_M}, {});
    mute->setCheckable(true);
    const auto apply = [this, volume, mute] {
        mute->setIcon(iconOf(mute->isChecked() ? Glyph::muted : Glyph::sound));
        m_player.setVolume(mute->isChecked() ? 0 : static_cast<float>(volume->value()) / 100);
        QSettings().setValue("volume", volume->value());
    };
    connect(mute, &QAction::toggled, this, apply);
    connect(volume, &QSlider::valueChanged, this, apply);
    apply();
    layout()->addWidget(buttonFor(mute));
    layout()->addWidget(volume);
}

void Transport::addBullets(VideoView& view, Commands& commands)
{
    auto* controls = new BulletControls(view.overlay(), this);
    QAction* show = commands.add(Commands::view, tr("Bullet comments"), {Qt::Key_B}, {});
    show->setIconText(tr("Bullets"));
    show->setCheckable(true);
    show->setChecked(controls->areBulletsVisible());
    connect(show, &QAction::toggled, controls, &BulletControls::setBulletsVisible);
    QAction* adjust = commands.add(Commands::view, tr("Bullet opacity, size and area…"), {Qt::SHIFT | Qt::Key_B},
                                   [this, controls] { controls->popUpAbove(this); });
    adjust->setIcon(iconOf(Glyph::sliders));
    layout()->addWidget(buttonFor(show));
    layout()->addWidget(buttonFor(adjust));
}

} // namespace uproar
