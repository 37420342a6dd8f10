#pragma once

// Private to this module. The parts of a stored model are CBOR, with lists of numbers as little-endian byte strings.

#include <QCborArray>
#include <QCborMap>
#include <QCborValue>
#include <QtEndian>

#include <ranges>
#include <vector>

namespace uproar {

template <std::ranges::contiguous_range Numbers>
[[nodiscard]] QByteArray packed(const Numbers& numbers)
{
    using Number = std::ranges::range_value_t<Numbers>;
    QByteArray bytes(std::ssize(numbers) * static_cast<qsizetype>(sizeof(Number)), '\0');
    if (!bytes.isEmpty()) // Qt would pass memcpy a null pointer
        qToLittleEndian<Number>(numbers.data(), std::ssize(numbers), bytes.data());
    return bytes;
}

template <class Number>
[[nodiscard]] std::vector<Number> unpacked(const QCborValue& value)
{
    const QByteArray bytes = value.toByteArray();
    std::vector<Number> numbers(static_cast<std::size_t>(bytes.size()) / sizeof(Number));
    if (!numbers.empty())
        qFromLittleEndian<Number>(bytes.constData(), std::ssize(numbers), numbers.data());
    return numbers;
}

[[nodiscard]] inline std::string encoded(const QCborValue& value)
{
    return value.toCbor().toStdString();
}

[[nodiscard]] inline QCborValue decoded(const std::string& bytes)
{
    return QCborValue::fromCbor(bytes.data(), std::ssize(bytes));
}

} // namespace uproar
