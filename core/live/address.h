#pragma once

// Private to this module.

#include "base/message.h"

namespace uproar {

/// Where a stream is on a network. Any part but the host may be a secret.
class Address {
public:
    /// Whether it begins with a scheme, be that one that `parse` takes or not.
    [[nodiscard]] static bool isMeant(const std::string& text);
    /// Only HTTP, RTMP and SRT, with or without TLS.
    [[nodiscard]] static Result<Address> parse(const std::string& text);

    /// For FFmpeg and other programs, and never for people or files.
    [[nodiscard]] const std::string& secret() const { return m_secret; }
    [[nodiscard]] const std::string& host() const { return m_host; }
    [[nodiscard]] bool isSrt() const { return m_secret.starts_with("srt:"); }
    /// It is on the web, and does not end as a stream's does.
    [[nodiscard]] bool mayBePage() const;
    /// Another program's words, without any address or any piece of this one.
    [[nodiscard]] std::string scrubbed(const std::string& text) const;

private:
    std::string m_secret;
    std::string m_host;
};

} // namespace uproar
