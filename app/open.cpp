#include "app/commands.h"
#include "ui/shell/main_window.h"
#include "ui/shell/theme.h"
#include "ui/shell/window_language.h"
#include "workflow/language.h"

#include <QApplication>
#include <QLoggingCategory>

namespace uproar {

int runWindow(const Arguments& arguments, char* programName)
{
#ifdef Q_OS_LINUX
    // Qt would abort.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty))
        return fail(message("The window needs a display. uproar --help lists the commands that do not"));
#endif
    QLoggingCategory::setFilterRules(QStringLiteral("qt.multimedia.*=false"));
    int count = 1;
    const QApplication application(count, &programName);
    QApplication::setDesktopFileName(QStringLiteral("uproar"));
    applyTheme();
    QStringList paths;
    for (const std::string& path : arguments.paths)
        paths << text(path);
    // Widgets take their texts when they are made, so a change of language opens the window anew, where it was.
    for (bool isFirst = true;; isFirst = false) {
        const WindowLanguage language;
        MainWindow window(isFirst ? text(arguments.assessor) : QString());
        window.show();
        if (isFirst && arguments.demo)
            window.opener().openDemo();
        else
            window.opener().open(isFirst ? paths : QStringList());
        if (const int status = QApplication::exec(); !window.wantsReopening())
            return status;
        speak(preferredLanguage());
    }
}

} // namespace uproar
