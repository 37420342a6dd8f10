#pragma once

#include <QObject>

namespace uproar {

/// Notifications through the desktop's own service, org.freedesktop.Notifications. Without one, nothing is shown.
class DesktopAlerts : public QObject {
    Q_OBJECT
public:
    /// Takes the place of the last one. Both texts are plain.
    void show(const QString& title, const QString& text);

Q_SIGNALS:
    void clicked();

private Q_SLOTS:
    void onAction(uint notification, const QString& action);

private:
    uint m_last = 0;
};

} // namespace uproar
