#pragma once

#include <QFile>
#include <QStringList>

#include <array>
#include <csignal>
#include <functional>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

namespace uproar {

/// Runs `work` in a child process, kills that `delay` after its first, empty line, and gives the others.
inline QStringList
acknowledgedBeforeKill(std::chrono::microseconds delay,
                       const std::function<void(const std::function<void(const std::string&)>&)>& work)
{
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0)
        qFatal("Could not fork");
    if (child == 0) {
        work([&](const std::string& line) { std::ignore = write(ends[1], (line + '\n').c_str(), line.size() + 1); });
        pause();
    }
    close(ends[1]);
    char first = 0;
    std::ignore = read(ends[0], &first, 1);
    std::this_thread::sleep_for(delay);
    kill(child, SIGKILL);
    int status = 0;
    if (waitpid(child, &status, 0) != child || WTERMSIG(status) != SIGKILL)
        qFatal("The child failed by itself");
    QFile lines;
    std::ignore = lines.open(ends[0], QIODevice::ReadOnly, QFile::AutoCloseHandle);
    return QString::fromUtf8(lines.readAll()).split(u'\n', Qt::SkipEmptyParts);
}

} // namespace uproar
