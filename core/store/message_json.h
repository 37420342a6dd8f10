#pragma once

#include "base/message.h"

#include <QJsonArray>

namespace uproar {

/// A verbatim message is a string. Any other is an array of its pattern and its arguments.
[[nodiscard]] QJsonArray jsonOf(const std::vector<Message>& messages);
[[nodiscard]] std::vector<Message> messagesIn(const QJsonArray& array);

} // namespace uproar
