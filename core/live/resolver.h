#pragma once

// Private to this module.

#include "live/address.h"

#include <stop_token>

namespace uproar {

/// The stream on a page. Its address is signed, and expires.
struct Resolved {
    Address address;
    std::string headers; // as `Feed` has them
    std::string channel; // may be empty
};

/// Asks yt-dlp and then streamlink, as far as they are installed.
[[nodiscard]] Result<Resolved> resolve(const Address& page, const std::stop_token& stop);

} // namespace uproar
