#pragma once

// Private to this module. A path is keys joined with dots, with "[]" for an array: "comments[].message.body".

#include "chat/readers.h"

#include <utility>

namespace uproar {

/// For strings and numbers.
using OnValue = std::function<void(std::string_view path, std::string_view value)>;

/// A record is a value at `Reading::list`. Paths inside it start from there.
struct RecordVisitor {
    OnValue onField;
    std::function<void(std::string_view path)> onObjectEnd; // inside a record
    std::function<void(bool isWhole)> onRecordEnd;
    OnValue onOtherValue;
};

/// Streams through JSON or JSON Lines in constant memory. After a fault it goes on with the next record, and tells
/// `chat`.
[[nodiscard]] Result<> walkRecords(const Reading& reading, ChatBuilder& chat, const RecordVisitor& visitor);

/// The same for a `Record` that gathers its fields in `take`, and may want to `close` its objects.
template <class Record, class Use>
[[nodiscard]] Result<> readRecords(const Reading& reading, ChatBuilder& chat, Use use, const OnValue& onOtherValue = {})
{
    Record record;
    RecordVisitor visitor{.onField = [&](std::string_view path, std::string_view value) { record.take(path, value); },
                          .onRecordEnd =
                              [&](bool isWhole) {
                                  if (isWhole)
                                      use(record);
                                  record = {};
                              },
                          .onOtherValue = onOtherValue};
    if constexpr (requires { record.close(""); })
        visitor.onObjectEnd = [&](std::string_view path) { record.close(path); };
    return walkRecords(reading, chat, visitor);
}

/// Those of the first keys and arrays in the text, each once.
[[nodiscard]] std::vector<std::string> pathsIn(std::string_view json);

} // namespace uproar
