#pragma once

#include <concepts>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace uproar {

/// A sentence for the user. The pattern stays apart from its arguments so that it can be translated where it is shown.
struct Message {
    std::string pattern; // English, with %1 to %9
    std::vector<Message> arguments;
    bool isVerbatim = false; // a name, a number or users' text: its "pattern" is neither filled in nor translated

    /// In English, for files and programs. It is filled in in one pass: a "%2" inside an argument stays text.
    [[nodiscard]] std::string text() const;
    /// In the user's language.
    [[nodiscard]] std::string shown() const;
    friend bool operator==(const Message&, const Message&) = default;
};

/// Sets how `shown` translates a pattern, on every thread.
void setTranslation(std::string (*translate)(const std::string& pattern));

/// Marks a pattern that reaches `message` through a variable, so that the test of the translations finds it.
[[nodiscard]] constexpr const char* translatable(const char* pattern)
{
    return pattern;
}

[[nodiscard]] inline Message toArgument(Message inner)
{
    return inner;
}

[[nodiscard]] inline Message toArgument(std::string_view text)
{
    return {std::string(text), {}, true};
}

[[nodiscard]] Message toArgument(std::integral auto number)
{
    return toArgument(std::to_string(number));
}

/// With one decimal.
[[nodiscard]] Message toArgument(double number);

/// For an argument that needs more decimals.
[[nodiscard]] std::string withDecimals(double number, int decimals);

/// Users' text cut to fit inside a one-line message.
[[nodiscard]] std::string excerpt(std::string_view text);

template <class... Arguments>
[[nodiscard]] Message message(std::string_view pattern, const Arguments&... arguments)
{
    return {std::string(pattern), {toArgument(arguments)...}};
}

/// One after another, with commas between.
[[nodiscard]] Message listOf(const std::vector<Message>& clauses);

/// What a chat file leaves open, and the user can say.
struct Question {
    enum class Topic { columns, timeUnit, decimalMark, encoding };
    Topic topic{};
    Message text;
};

/// Why there is no value. A cancelled job has no value either, but nothing is wrong and nothing should be shown.
struct Error {
    Message message;
    bool cancelled = false;
    bool isDamage = false; // of a project file, which a backup may mend
    std::optional<Question> question;
};

template <class T = void>
using Result = std::expected<T, Error>;

template <class... Arguments>
[[nodiscard]] std::unexpected<Error> failure(std::string_view pattern, const Arguments&... arguments)
{
    return std::unexpected(Error{message(pattern, arguments...)});
}

/// The window asks the question, and the command line names the `options` that answer it.
[[nodiscard]] inline std::unexpected<Error> unanswered(Question::Topic topic, const Message& text,
                                                       std::string_view options)
{
    return std::unexpected(Error{.message = message("%1. Pass %2", text, options), .question = Question{topic, text}});
}

[[nodiscard]] inline std::unexpected<Error> cancelled()
{
    return std::unexpected(Error{message("Cancelled"), true});
}

} // namespace uproar

/// Returns from the enclosing function if the `Result` holds an error.
#define UPROAR_CHECK(result)                                                                                           \
    do {                                                                                                               \
        if (const auto& checked = (result); !checked)                                                                  \
            return std::unexpected(checked.error());                                                                   \
    } while (false)

/// Declares `name` as the value of a `Result`, or returns its error from the enclosing function.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared
#define UPROAR_TRY(name, result)                                                                                       \
    auto name##Result = (result);                                                                                      \
    if (!name##Result)                                                                                                 \
        return std::unexpected(name##Result.error());                                                                  \
    auto& name = *name##Result
// NOLINTEND(bugprone-macro-parentheses)
