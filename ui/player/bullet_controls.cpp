#include "ui/player/bullet_controls.h"

#include "ui/shell/widgets.h"

#include <QGridLayout>
#include <QSettings>
#include <QSlider>

namespace uproar {

BulletControls::BulletControls(BulletOverlay& overlay, QWidget* parent)
    : QWidget(parent, Qt::Popup)
    , m_overlay(overlay)
{
    setStyleName(this, "popup");
    auto* grid = new QGridLayout(this);
    const auto addSlider = [&](const QString& name, const char* key, int BulletStyle::* field, int least, int most) {
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setAccessibleName(name);
        slider->setRange(least, most);
        slider->setSingleStep(5);
        slider->setMinimumWidth(160);
        slider->setValue(QSettings().value(key, m_style.*field).toInt());
        m_style.*field = slider->value();
        QLabel* value = plainLabel(tr("%1%").arg(slider->value()), "quiet");
        value->setMinimumWidth(fontMetrics().horizontalAdvance(tr("%1%").arg(1000)));
        connect(slider, &QSlider::valueChanged, this, [=, this](int percent) {
            m_style.*field = percent;
            value->setText(tr("%1%").arg(percent));
            QSettings().setValue(key, percent);
            m_overlay.setStyle(m_style);
        });
        const int row = grid->count() / 3;
        grid->addWidget(plainLabel(name), row, 0);
        grid->addWidget(slider, row, 1);
        grid->addWidget(value, row, 2);
    };
    addSlider(tr("Opacity"), "bullets/opacity", &BulletStyle::opacity, 10, 100);
    addSlider(tr("Size"), "bullets/size", &BulletStyle::size, 40, 200);
    addSlider(tr("Area"), "bullets/area", &BulletStyle::area, 10, 100);
    m_style.visible = QSettings().value("bullets/visible", true).toBool();
    m_overlay.setStyle(m_style);
}

void BulletControls::setBulletsVisible(bool visible)
{
    m_style.visible = visible;
    QSettings().setValue("bullets/visible", visible);
    m_overlay.setStyle(m_style);
}

void BulletControls::popUpAbove(const QWidget* anchor)
{
    adjustSize();
    move(anchor->mapToGlobal(QPoint(anchor->width() - width(), -height() - 6)));
    show();
    findChild<QSlider*>()->setFocus();
}

} // namespace uproar
