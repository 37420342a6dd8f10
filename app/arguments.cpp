#include "app/commands.h"
#include "app/syntax.h"

#include <CLI/CLI.hpp>

#include <filesystem>

namespace uproar {
namespace {

/// "uproar film.mp4" means "uproar open film.mp4", but a mistyped command should not open a window.
bool impliesOpen(std::span<const std::string> words, const CLI::App& app)
{
    if (words.empty() || words[0].starts_with("--assessor"))
        return true;
    std::error_code unreadable;
    return !words[0].starts_with('-') && app.get_subcommand_no_throw(words[0]) == nullptr
        && (words[0].find_first_of("./") != std::string::npos || std::filesystem::exists(words[0], unreadable));
}

} // namespace

std::expected<Arguments, int> parseArguments(int argc, char** argv)
{
    Arguments arguments;
    CLI::App app("Finds the moments in a stream where the presenter did something and the audience erupted.", "uproar");
    app.set_version_flag("--version", "Uproar " UPROAR_VERSION);
    app.require_subcommand(0, 1);
    app.failure_message([](const CLI::App*, const CLI::Error& error) {
        return "uproar: " + printable(QString::fromUtf8(error.what()).remove(QStringLiteral("uproar: ")).toStdString())
            + ". See uproar --help\n";
    });
    declareCommands(app, arguments);

    std::vector<std::string> words(argv + 1, argv + argc);
    // The language is an option of each command, and may also stand before it.
    const std::size_t leading = words.empty() || !words[0].starts_with("--language")
        ? 0
        : std::min<std::size_t>(words[0].contains('=') ? 1 : 2, words.size());
    const auto command = words.begin() + static_cast<std::ptrdiff_t>(leading);
    if (impliesOpen({command, words.end()}, app))
        words.insert(words.begin(), "open");
    else
        std::rotate(words.begin(), command, command + 1);
    std::ranges::reverse(words); // as CLI11 takes them
    try {
        app.parse(words);
        if (arguments.command == runScan && arguments.file.empty() && arguments.chat.empty())
            throw CLI::RequiredError("A video, or a chat file after --chat,");
    } catch (const CLI::ParseError& error) {
        return std::unexpected(app.exit(error) == 0 ? 0 : 2);
    }
    return arguments;
}

} // namespace uproar
