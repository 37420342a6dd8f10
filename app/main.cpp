#include "app/commands.h"
#include "live/watch.h"
#include "workflow/recovered_work.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    using namespace uproar;
    QCoreApplication::setOrganizationName(QStringLiteral("uproar"));
    QCoreApplication::setApplicationName(QStringLiteral("uproar"));
    speak(preferredLanguage());
    const std::expected<Arguments, int> arguments = parseArguments(argc, argv);
    if (!arguments)
        return arguments.error();
    if (arguments->language)
        speak(*arguments->language);
    if (arguments->command == nullptr)
        return runWindow(*arguments, argv[0]);
    return runOnConsole(
        [&](const Job& job) {
            // `scan` only reads a model from its project.
            if (!arguments->project.empty() && arguments->command != runScan) {
                std::ranges::for_each(recoverOverwrittenWork(arguments->project), warn);
                std::ranges::for_each(finishInterrupted(arguments->project, job), warn);
            }
            return arguments->command(*arguments, job);
        },
        arguments->json);
}
