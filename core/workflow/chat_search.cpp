#include "workflow/chat_search.h"

#include "table/byte_file.h"
#include "workflow/analyze.h"

#include <QStringList>

#include <atomic>
#include <cstring>
#include <future>

namespace uproar {
namespace {

/// Null where there is none.
const char* firstOf(std::string_view wanted, std::string_view text)
{
#ifdef Q_OS_UNIX // `find` stops at each likeness of the first byte, which Chinese characters share
    return static_cast<const char*>(memmem(text.data(), text.size(), wanted.data(), wanted.size()));
#else
    const std::size_t at = text.find(wanted);
    return at == std::string_view::npos ? nullptr : text.data() + at;
#endif
}

std::string indexKeyOf(const Recording& recording)
{
    return "search-1|" + featuresKeyOf({.chat = recording.chat, .sync = recording.sync, .mutes = recording.mutes});
}

std::span<const std::int32_t> numbersIn(std::string_view bytes)
{
    return {reinterpret_cast<const std::int32_t*>(bytes.data()), bytes.size() / sizeof(std::int32_t)};
}

} // namespace

Curve Mentions::perSecond(int length) const
{
    Curve counts(static_cast<std::size_t>(length));
    for (const int second : seconds) {
        if (second >= 0 && second < length)
            ++counts[second];
    }
    return counts;
}

ChatIndex::ChatIndex(const Chat& chat)
{
    const std::size_t count = chat.comments.size();
    std::vector<std::int32_t> numbers(1 + (2 * count), static_cast<std::int32_t>(count));
    std::string text;
    for (std::size_t index = 0; index < count; ++index) {
        if (text.size() < 1 << 30)
            text.append(foldedName(chat.comments[index].text)).push_back('\n');
        numbers[1 + index] = static_cast<std::int32_t>(text.size());
        numbers[1 + count + index] = secondOf(chat.comments[index].time);
    }
    const auto bytes = std::make_shared<std::string>(
        std::string(reinterpret_cast<const char*>(numbers.data()), std::span(numbers).size_bytes()) + text);
    m_bytes = *bytes;
    m_owner = bytes;
}

bool ChatIndex::isWhole() const
{
    const std::span<const std::int32_t> numbers = numbersIn(m_bytes);
    const std::int64_t count = numbers.empty() ? -1 : numbers[0];
    return count >= 0 && 2 * count < std::ssize(numbers) && 4 + (8 * count) + numbers[count] == std::ssize(m_bytes);
}

bool ChatIndex::isCached(const Cache& cache, const Recording& recording)
{
    return cache.contains(indexKeyOf(recording));
}

Result<ChatIndex> ChatIndex::of(const Workspace& workspace, const Recording& recording)
{
    UPROAR_CHECK(refuseLive(recording));
    const std::string path = workspace.cache.pathOf(indexKeyOf(recording));
    const auto file = std::make_shared<QFile>(QString::fromStdString(path));
    ChatIndex mapped;
    if (const uchar* bytes = file->open(QIODevice::ReadOnly) ? file->map(0, file->size()) : nullptr) {
        mapped.m_bytes = {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(file->size())};
        mapped.m_owner = file;
    }
    if (mapped.isWhole()) {
        workspace.cache.touch(indexKeyOf(recording));
        return mapped;
    }
    UPROAR_TRY(chat, workspace.project.chat(recording));
    ChatIndex made(chat);
    std::ignore = writeFile(path, made.m_bytes); // without a cache, searching is only slower
    return made;
}

Mentions ChatIndex::find(const std::string& term) const
{
    const auto count = static_cast<std::size_t>(numbersIn(m_bytes)[0]);
    const std::span<const std::int32_t> ends = numbersIn(m_bytes).subspan(1, count);
    const std::string_view text = m_bytes.substr(4 + (8 * count));
    Mentions found;
    const std::string alternatives = foldedName(term);
    for (const auto part : std::views::split(alternatives, '|')) {
        const std::string wanted = foldedName(std::string_view(part));
        const auto before = std::ssize(found.comments);
        for (std::size_t comment = 0, at = 0; !wanted.empty() && at < text.size();
             at = static_cast<std::size_t>(ends[comment++])) {
            const char* hit = firstOf(wanted, text.substr(at));
            while (hit != nullptr && comment < count && ends[comment] <= hit - text.data())
                ++comment;
            if (hit == nullptr || comment == count)
                break;
            found.comments.push_back(static_cast<int>(comment));
        }
        std::ranges::inplace_merge(found.comments, found.comments.begin() + before);
    }
    found.comments.erase(std::ranges::unique(found.comments).begin(), found.comments.end());
    found.seconds.reserve(found.comments.size());
    for (const int comment : found.comments)
        found.seconds.push_back(numbersIn(m_bytes)[1 + count + comment]);
    return found;
}

Result<std::map<std::string, qint64>> countMentions(const std::string& projectPath,
                                                    std::span<const Recording> recordings, const std::string& term,
                                                    const Job& job)
{
    using Counts = std::map<std::string, qint64>;
    std::atomic<std::size_t> next = 0;
    const auto work = [&]() -> Result<Counts> {
        UPROAR_TRY(workspace, Workspace::openToRead(projectPath));
        Counts counts;
        for (std::size_t place = next++; place < recordings.size(); place = next++) {
            if (recordings[place].isLive())
                continue;
            UPROAR_TRY(index, job.isCancelled() ? cancelled() : ChatIndex::of(workspace, recordings[place]));
            counts[recordings[place].id] = std::ssize(index.find(term).comments);
        }
        return counts;
    };
    std::vector<std::future<Result<Counts>>> workers(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, work); });
    Counts all;
    for (auto& worker : workers) {
        UPROAR_TRY(counts, worker.get());
        all.merge(counts);
    }
    return all;
}

std::vector<std::string> followedTerms(const Project& project)
{
    return project.setting("followed").value_or("") | std::views::split('\n')
        | std::ranges::to<std::vector<std::string>>();
}

Result<> setFollowedTerms(Project& project, std::span<const std::string> terms)
{
    constexpr std::size_t most = 6;
    QStringList lines;
    for (const std::string& term : terms)
        lines << QString::fromStdString(term).simplified();
    lines.removeAll(QString());
    lines.removeDuplicates();
    if (std::cmp_greater(lines.size(), most))
        return failure("At most %1 terms can be followed", most);
    return project.setSetting("followed", lines.join(u'\n').toStdString());
}

} // namespace uproar
