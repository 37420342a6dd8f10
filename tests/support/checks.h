#pragma once

// For the tests of core/neural, which do without Qt.

#include <iostream>
#include <source_location>

namespace uproar {

inline int passedChecks = 0;
inline int failedChecks = 0;

inline void check(bool holds, std::source_location where = std::source_location::current())
{
    ++(holds ? passedChecks : failedChecks);
    if (!holds)
        std::cerr << "FAILED at line " << where.line() << ": " << where.function_name() << '\n';
}

/// Gives the exit status.
inline int reportChecks()
{
    std::cout << passedChecks << " passed, " << failedChecks << " failed\n";
    return failedChecks == 0 ? 0 : 1;
}

} // namespace uproar
