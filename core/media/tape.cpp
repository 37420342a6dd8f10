#include "media/tape.h"

#include <algorithm>

namespace uproar {

Tape::Extent Tape::extent() const
{
    const std::scoped_lock lock(m_mutex);
    return m_extent;
}

TapeReader::TapeReader(std::shared_ptr<const Tape> tape, MediaTime from)
    : m_tape(std::move(tape))
{
    m_file.rdbuf()->pubsetbuf(nullptr, 0);
    m_file.open(m_tape->path(), std::ios::binary);
    const std::scoped_lock lock(m_tape->m_mutex);
    const std::vector<Tape::Entry>& entries = m_tape->m_entries;
    const auto later = std::ranges::upper_bound(entries, from, {}, &Tape::Entry::time);
    if (later - entries.begin() > 2) {
        m_begin = std::prev(later)->time;
        m_cutAt = entries[1].offset;
        m_cutLength = std::prev(later)->offset - m_cutAt;
    }
}

std::int64_t TapeReader::size() const
{
    const std::scoped_lock lock(m_tape->m_mutex);
    return m_tape->m_bytes - m_cutLength;
}

bool TapeReader::awaitBytes() const
{
    std::unique_lock lock(m_tape->m_mutex);
    m_tape->m_changed.wait(lock, [this, before = m_interruptions] {
        return placeInFile() < m_tape->m_bytes || m_tape->m_extent.isClosed || m_isAbandoned
            || m_interruptions != before;
    });
    return placeInFile() < m_tape->m_bytes;
}

std::size_t TapeReader::read(std::span<char> bytes)
{
    if (!awaitBytes())
        return 0;
    const std::int64_t left = (m_position < m_cutAt ? m_cutAt : size()) - m_position;
    m_file.clear();
    m_file.seekg(placeInFile()).read(bytes.data(), std::min<std::int64_t>(left, std::ssize(bytes)));
    m_position += m_file.gcount();
    return static_cast<std::size_t>(m_file.gcount());
}

void TapeReader::interrupt()
{
    const std::scoped_lock lock(m_tape->m_mutex);
    ++m_interruptions;
    m_tape->m_changed.notify_all();
}

void TapeReader::abandon()
{
    const std::scoped_lock lock(m_tape->m_mutex);
    m_isAbandoned = true;
    m_tape->m_changed.notify_all();
}

} // namespace uproar
