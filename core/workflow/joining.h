#pragma once

// Private to this module.

#include "store/project.h"

#include <QCryptographicHash>

namespace uproar {

/// In order, and in place of one with the same start. Returns the part that follows it.
inline std::vector<FilePart>::iterator insertPart(std::vector<FilePart>& parts, FilePart part)
{
    std::erase_if(parts, [&](const FilePart& other) { return other.start == part.start; });
    const auto place = std::ranges::lower_bound(parts, part.start, {}, &FilePart::start);
    return parts.insert(place, std::move(part)) + 1;
}

/// Gives it those parts and a fingerprint of them all, which begins as the first one's does, up to its last colon.
inline void setParts(SourceFile& source, std::vector<FilePart> parts)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const FilePart& part : parts)
        hash.addData(part.fingerprint + '@' + std::to_string(part.start.count()));
    const std::string& first = parts.front().fingerprint;
    source.fingerprint
        = first.substr(0, first.substr(0, first.find('?')).rfind(':') + 1) + hash.result().toHex().toStdString();
    source.path = parts.front().path;
    source.parts = std::move(parts);
}

} // namespace uproar
