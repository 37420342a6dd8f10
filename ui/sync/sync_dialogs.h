#pragma once

#include "store/project.h"

class QWidget;

namespace uproar {

// Each opens over `window`, returns at once, and stays open while `use` fails.

/// Which comment belongs at `here`. `use` gets the time at which it is shown now.
void askWhichComment(QWidget* window, const std::shared_ptr<const Chat>& chat, int proposed, MediaTime here,
                     const std::function<Result<>(MediaTime shownAt, bool followsCut)>& use);

void askForSync(QWidget* window, const Recording& recording, const ChatOrigin& origin,
                const std::function<Result<>(const Sync&)>& use);

} // namespace uproar
