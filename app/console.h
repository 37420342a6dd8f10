#pragma once

#include "base/job.h"
#include "base/moment.h"
#include "store/project.h"

#include <QJsonArray>
#include <QJsonObject>

namespace uproar {

/// A JSON array that is printed as it is made, since all of it at once would take gigabytes.
struct LongList {
    std::string_view key;
    std::size_t count = 0;
    std::function<QJsonObject(std::size_t)> element;
};

/// What a command has to say, for scripts and for people.
struct Report {
    QJsonObject json;
    std::vector<std::string> lines;
    std::vector<Message> warnings;
    std::vector<Message> errors; // of single files; the rest of the work was done
    std::vector<LongList> longLists;
    bool isPrinted = false; // line by line, while the command ran
    bool hasFailed = false; // and has said why
};

/// Runs a command with progress on standard error and Ctrl+C as cancel, prints its report and gives the exit status.
/// Progress without a stage only looks for Ctrl+C.
[[nodiscard]] int runOnConsole(const std::function<Result<Report>(const Job&)>& command, bool json);

/// Prints the one line of a failure and gives the exit status.
[[nodiscard]] int fail(const Message& error);

/// On one line, and without characters that a terminal would obey.
[[nodiscard]] std::string printable(std::string_view text);

[[nodiscard]] inline QString text(std::string_view utf8)
{
    return QString::fromUtf8(utf8);
}

/// To six decimals, or null.
[[nodiscard]] QJsonValue jsonOf(double value);

template <std::floating_point Number>
[[nodiscard]] QJsonArray jsonOf(const std::vector<Number>& numbers)
{
    QJsonArray values;
    for (const Number value : numbers)
        values.append(jsonOf(value));
    return values;
}

[[nodiscard]] QJsonObject jsonOf(const Recording& recording);

[[nodiscard]] QJsonObject jsonOf(const Moment& moment);
[[nodiscard]] std::string lineOf(const Moment& moment);
/// Returns the line that introduces `Analysis::candidates`.
[[nodiscard]] std::string getCandidatesHeading();

[[nodiscard]] QByteArray compact(const QJsonDocument& document);
void warn(const Message& warning);

[[nodiscard]] QJsonObject jsonOf(const Changes& changes);

/// "#rrggbb"
[[nodiscard]] QString colourText(std::uint32_t colour);

} // namespace uproar
