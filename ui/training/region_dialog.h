#pragma once

#include "ui/shell/session.h"

namespace uproar {

/// Lets the user draw, or type, the open recording's region on `picture`.
void askRegion(QWidget* window, Session& session, const QImage& picture);

} // namespace uproar
