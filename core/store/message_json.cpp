#include "store/message_json.h"

namespace uproar {

QJsonArray jsonOf(const std::vector<Message>& messages)
{
    QJsonArray array;
    for (const Message& one : messages) {
        QJsonArray parts = jsonOf(one.arguments);
        parts.prepend(QString::fromStdString(one.pattern));
        array.append(one.isVerbatim ? parts.first() : QJsonValue(parts));
    }
    return array;
}

std::vector<Message> messagesIn(const QJsonArray& array)
{
    std::vector<Message> messages;
    for (const QJsonValue value : array) {
        QJsonArray parts = value.toArray();
        const std::string pattern = (parts.isEmpty() ? value : parts.takeAt(0)).toString().toStdString();
        messages.emplace_back(pattern, messagesIn(parts), !value.isArray());
    }
    return messages;
}

} // namespace uproar
