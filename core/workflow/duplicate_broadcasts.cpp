#include "workflow/duplicate_broadcasts.h"

#include "store/cache.h"

#include <cstring>

namespace uproar {
namespace {

std::string buildSignatureKey(const SourceFile& chat)
{
    return "signature-1|" + chat.fingerprint;
}

/// A cache that cannot be written costs only time.
void writeSignature(const Cache& cache, const SourceFile& chat, const ChatSignature& signature)
{
    std::ignore = cache.write(buildSignatureKey(chat), {reinterpret_cast<const char*>(&signature), sizeof signature});
}

Result<ChatSignature> loadSignature(const Project& project, const Cache& cache, const SourceFile& chat)
{
    ChatSignature signature;
    if (!chat.exists() || chat.isLive())
        return signature;
    if (const auto bytes = cache.read(buildSignatureKey(chat)); bytes && bytes->size() == sizeof signature) {
        std::memcpy(&signature, bytes->data(), sizeof signature);
        return signature;
    }
    UPROAR_TRY(stored, project.chat({.chat = chat}));
    signature = computeSignature(stored.comments);
    if (!stored.comments.empty()) // a project that is rebuilt from a backup may get them back
        writeSignature(cache, chat, signature);
    return signature;
}

} // namespace

void cacheSignature(const Project& project, const SourceFile& chat, std::span<const Comment> comments)
{
    writeSignature(Cache::ofProject(project.path()), chat, computeSignature(comments));
}

Result<std::vector<ChatMatch>> findDuplicateBroadcasts(const Project& project, std::span<const Recording> recordings)
{
    if (recordings.size() < 2)
        return {};
    const Cache cache = Cache::ofProject(project.path());
    std::vector<ChatSignature> signatures;
    for (const Recording& recording : recordings) {
        UPROAR_TRY(signature, loadSignature(project, cache, recording.chat));
        signatures.push_back(signature);
    }
    std::vector<ChatMatch> matches = matchSignatures(signatures);
    for (ChatMatch& match : matches)
        match.offset += recordings[match.first].sync.shift - recordings[match.second].sync.shift;
    return matches;
}

} // namespace uproar
