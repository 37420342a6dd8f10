#include "ui/timeline/event_text.h"

#include "ui/shell/text.h"

#include <QLocale>

namespace uproar {
namespace {

struct EventText {
    Q_DECLARE_TR_FUNCTIONS(EventText)
};

QString lineFor(const Event& event)
{
    const std::array kinds{EventText::tr("Paid"), EventText::tr("Gift"), EventText::tr("Notice"),
                           EventText::tr("Raid")};
    QStringList parts{qText(event.time), kinds[std::to_underlying(event.kind) % kinds.size()]};
    if (event.amount > 0)
        parts << QLocale().toString(event.amount, 'f', QLocale::FloatingPointShortest) + u' ' + qText(event.currency);
    parts << qText(excerpt(event.sender)) << qText(event.text).simplified().left(120);
    parts.removeAll(QString());
    return parts.join(u" · ");
}

} // namespace

QString describeEvents(std::span<const Event> events)
{
    constexpr qsizetype most = 8;
    if (events.empty())
        return EventText::tr(
            "From tall to short: raids, paid messages, gifts and notices. They are not counted as comments.");
    QStringList lines;
    for (const EventKind kind : {EventKind::paid, EventKind::raid, EventKind::gift, EventKind::notice}) {
        for (const Event& event : events) {
            if (event.kind == kind && lines.size() < most)
                lines << lineFor(event);
        }
    }
    if (std::ssize(events) > most)
        lines << EventText::tr("and %L1 more").arg(std::ssize(events) - most);
    return lines.join(u'\n');
}

} // namespace uproar
