#pragma once

#include <string>

namespace uproar {

/// A comment that stands for all those with its phrase.
struct Quote {
    std::string text;
    std::string sender; // of the first
    int count = 0;

    friend bool operator==(const Quote&, const Quote&) = default;
};

} // namespace uproar
