#include "ui/live/desktop_alerts.h"

#include <QDBusConnection>
#include <QDBusPendingReply>

using namespace Qt::StringLiterals;

namespace uproar {

void DesktopAlerts::show(const QString& title, const QString& text)
{
    const QString service = u"org.freedesktop.Notifications"_s;
    const QString path = u"/org/freedesktop/Notifications"_s;
    QDBusConnection bus = QDBusConnection::sessionBus();
    if (m_last == 0)
        bus.connect({}, path, service, u"ActionInvoked"_s, this, SLOT(onAction(uint, QString)));
    QDBusMessage call = QDBusMessage::createMethodCall(service, path, service, u"Notify"_s);
    // The title is plain text to the service, and the body is markup.
    call << u"Uproar"_s << m_last << u"uproar"_s << title << text.toHtmlEscaped()
         << QStringList{u"default"_s, tr("Show")} << QVariantMap() << -1;
    auto* watcher = new QDBusPendingCallWatcher(bus.asyncCall(call), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher] {
        if (const QDBusPendingReply<uint> reply = *watcher; reply.isValid())
            m_last = reply.value();
        watcher->deleteLater();
    });
}

void DesktopAlerts::onAction(uint notification, const QString& /*action*/)
{
    if (notification == m_last)
        Q_EMIT clicked();
}

} // namespace uproar
