#pragma once

#include "app/arguments.h"

namespace CLI {
class App;
}

namespace uproar {

/// Every command with its options, which parsing then stores in `to`.
void declareCommands(CLI::App& app, Arguments& to);

} // namespace uproar
