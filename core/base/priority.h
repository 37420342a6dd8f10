#pragma once

#ifdef __linux__
#include <sys/resource.h>

#include <algorithm>
#endif

namespace uproar {

/// Makes this thread, and any that it starts, give way to playback. False on systems where that is not done here.
inline bool giveWay()
{
#ifdef __linux__
    // Qt's only lower priority here is "idle", which would stop the thread altogether while other programs are busy.
    return setpriority(PRIO_PROCESS, 0, std::max(getpriority(PRIO_PROCESS, 0), 12)) == 0;
#else
    return false;
#endif
}

} // namespace uproar
