#include "ui/shell/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QSettings>
#include <QStyleHints>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

bool isDark()
{
    return QSettings().value("dark", QGuiApplication::styleHints()->colorScheme() != Qt::ColorScheme::Light).toBool();
}

QPalette paletteFor(bool dark)
{
    const auto pick = [dark](QRgb night, QRgb day) { return QColor(dark ? night : day); };
    QPalette palette(pick(0x2A303B, 0xF1F3F6), pick(0x14171C, 0xF5F6F8));
    palette.setColor(QPalette::Base, pick(0x1B1F27, 0xFFFFFF));
    palette.setColor(QPalette::AlternateBase, pick(0x282F3B, 0xE8EEF6));
    palette.setColor(QPalette::HighlightedText, pick(0x0C1420, 0xFFFFFF));
    palette.setColor(QPalette::Accent, pick(0x56B4E9, 0x0072B2));
    palette.setColor(role::score, pick(0x56B4E9, 0x0072B2));
    palette.setColor(role::moment, pick(0xF0A132, 0xC25E00));
    palette.setColor(role::label, pick(0x2FC79B, 0x00855F));
    palette.setColor(role::quiet, pick(0x949DAD, 0x5F6877));
    palette.setColor(role::line, pick(0x343B48, 0xD5DAE2));
    for (const QPalette::ColorRole text : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(text, pick(0xE6E9EF, 0x1A1E26));
        palette.setColor(QPalette::Disabled, text, pick(0x5C6575, 0xA3AAB6));
    }
    return palette;
}

} // namespace

void applyTheme()
{
    QApplication::setStyle(u"Fusion"_s);
    QApplication::setPalette(paletteFor(isDark()));
    QApplication::setWindowIcon(QIcon(u":/uproar.svg"_s));
    if (QFile style(u":/style.qss"_s); style.open(QIODevice::ReadOnly))
        qApp->setStyleSheet(QString::fromUtf8(style.readAll()));
}

void switchTheme()
{
    QSettings().setValue("dark", !isDark());
    qApp->setStyleSheet({}); // a style sheet keeps the colours that it was first given
    applyTheme();
}

QColor faded(QColor colour, float alpha)
{
    colour.setAlphaF(alpha);
    return colour;
}

void paintFitted(QPainter& painter, const QRect& room, const QImage& picture, const QPalette& palette)
{
    painter.fillRect(room, palette.window());
    QRect fitted({}, picture.size().scaled(room.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(room.center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(fitted, picture);
}

QColor colourOf(const Mark& label, std::span<const Category> categories)
{
    const auto found = std::ranges::find(categories, label.category, &Category::name);
    return found != categories.end() ? QColor(found->colour) : QColor();
}

} // namespace uproar
