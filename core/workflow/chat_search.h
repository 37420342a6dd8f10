#pragma once

#include "base/statistics.h"
#include "workflow/workspace.h"

#include <QtTypes>

namespace uproar {

/// The comments that hold a term.
struct Mentions {
    std::vector<int> comments; // their places in the chat, rising
    std::vector<int> seconds; // of each

    [[nodiscard]] Curve perSecond(int length) const;
};

/// A chat's folded text in one block, which is searched at the speed of memory. Unlike an index of words, it finds any
/// part of a Chinese sentence.
class ChatIndex {
public:
    explicit ChatIndex(const Chat& chat);
    /// Of the recording's chat as `Project::chat` gives it. It is mapped from the cache, or made and put there.
    [[nodiscard]] static Result<ChatIndex> of(const Workspace& workspace, const Recording& recording);
    [[nodiscard]] static bool isCached(const Cache& cache, const Recording& recording);

    /// Case and width do not matter, and "a|b" finds either.
    [[nodiscard]] Mentions find(const std::string& term) const;

private:
    ChatIndex() = default;
    [[nodiscard]] bool isWhole() const;

    std::shared_ptr<const void> m_owner;
    /// The number of comments, the end of each in the text and its second, all in 32 bits. Then the text, a line each.
    std::string_view m_bytes;
};

/// How many comments hold the term, by recording, on several threads. A live recording is left out.
[[nodiscard]] Result<std::map<std::string, qint64>> countMentions(const std::string& projectPath,
                                                                  std::span<const Recording> recordings,
                                                                  const std::string& term, const Job& job);

/// The terms that have a lane in every recording, and a column in reports.
[[nodiscard]] std::vector<std::string> followedTerms(const Project& project);
[[nodiscard]] Result<> setFollowedTerms(Project& project, std::span<const std::string> terms);

} // namespace uproar
