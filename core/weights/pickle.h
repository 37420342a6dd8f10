#pragma once

#include "base/message.h"

#include <cstdint>

namespace uproar {

/// A value in a Python pickle, written down and never acted on. Values name each other by their places in one list, so
/// neither depth nor cycles cost anything.
struct Pickled {
    enum class Kind {
        other,
        integer,
        text,
        name, // of a class or function, without its module
        sequence,
        call, // `text` is the callee's name, and `items` holds the place of its arguments
        reference, // a persistent id; `items` holds its place
    };

    Kind kind = Kind::other;
    std::int64_t number = 0;
    std::string_view text; // into the pickle's bytes
    std::vector<int> items;
    std::vector<std::pair<int, int>> entries; // of anything that was filled like a dictionary
};

struct Pickle {
    std::vector<Pickled> values;
    int root = 0;
};

/// Reads the pickle at the front of `bytes`, of protocol 2 to 5, and removes it. Messages lack the file's name.
[[nodiscard]] Result<Pickle> readPickle(std::string_view& bytes);

} // namespace uproar
