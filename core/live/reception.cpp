#include "live/reception.h"

#include "workflow/file_names.h"

#include <utility>

using namespace std::chrono_literals;

namespace uproar {

std::optional<MediaTime> Reception::now() const
{
    const std::scoped_lock lock(m_mutex);
    return m_zero.transform([](auto zero) { return std::chrono::floor<MediaTime>(SteadyClock::now() - zero); });
}

void Reception::observe(MediaTime edge)
{
    const std::scoped_lock lock(m_mutex);
    const SteadyClock::time_point now = SteadyClock::now();
    const SteadyClock::duration since = std::min<SteadyClock::duration>(now - std::exchange(m_observed, now), 1s);
    m_zero = m_zero ? std::min(now - edge, *m_zero + (since / 10)) : now - edge;
}

void Reception::stir()
{
    const std::scoped_lock lock(m_mutex);
    m_stirred = SteadyClock::now();
}

SteadyClock::duration Reception::idleTime() const
{
    const std::scoped_lock lock(m_mutex);
    return SteadyClock::now() - m_stirred;
}

void Reception::setTrouble(Side side, std::optional<Message> trouble)
{
    const std::scoped_lock lock(m_mutex);
    m_troubles[side] = std::move(trouble);
}

std::optional<Message> Reception::trouble() const
{
    const std::scoped_lock lock(m_mutex);
    return m_troubles[video] ? m_troubles[video] : m_troubles[chat];
}

void Reception::warn(const Message& warning)
{
    const std::scoped_lock lock(m_mutex);
    if (m_warned.insert(warning.pattern).second)
        m_warnings.push_back(warning);
}

std::vector<Message> Reception::takeWarnings()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_warnings, {});
}

void Reception::notePart(const std::string& path, MediaTime zero)
{
    const std::scoped_lock lock(m_mutex);
    m_zeros[pairingKeyOf(stemOf(path))] = zero;
    m_latestPart = path;
}

std::string Reception::latestPart() const
{
    const std::scoped_lock lock(m_mutex);
    return m_latestPart;
}

std::optional<MediaTime> Reception::zeroOfNamesake(const std::string& chatPath) const
{
    const std::scoped_lock lock(m_mutex);
    const auto found = m_zeros.find(pairingKeyOf(stemOf(chatPath)));
    return found == m_zeros.end() ? std::nullopt : std::optional(found->second);
}

} // namespace uproar
