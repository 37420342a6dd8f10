#pragma once

#include "ui/shell/opener.h"

namespace uproar {

/// What the window shows while no recording is open.
class Welcome : public QWidget {
    Q_OBJECT
public:
    Welcome(Opener& opener, JobRunner& adding, QAction* watch);
};

} // namespace uproar
