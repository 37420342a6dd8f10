#pragma once

#include <functional>
#include <span>
#include <string>

namespace uproar {

/// A stream as it arrives: from a server, or else through `read`.
struct Feed {
    std::string name; // for messages, which never show the address
    std::string address; // HTTP, HTTPS, RTMP or RTMPS. Nothing that it leads to can be a local file
    std::string headers; // "Name: value\r\n" for each
    /// Waits until there are some bytes, and gives none at the end.
    std::function<std::size_t(std::span<char>)> read;
    /// Asked while waiting for a server.
    std::function<bool()> mustStop;
    /// Asked when a request has failed for a reason that may pass.
    std::function<bool(const std::string& reason)> mayWait;
};

} // namespace uproar
