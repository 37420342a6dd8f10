// libFuzzer's entry. UPROAR_FUZZ names the reader. An input that goes to another reader is not kept, so that each run
// spends its time on one.

#include "chat/recognition.h"
#include "exchange/readers.h"
#include "text/vector_file.h"
#include "weights/checkpoint.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace uproar;

namespace {

void require(bool holds)
{
    if (!holds)
        std::abort();
}

bool tryChat(const std::string& path, std::string_view format)
{
    const Result<TextFile> file = TextFile::open(path);
    if (!file || recognise(*file).format != format)
        return false;
    const Chat chat = readChat(path).value_or(Chat());
    require(std::ranges::is_sorted(chat.comments, {}, &Comment::time));
    require(std::ranges::is_sorted(chat.events, {}, &Event::time));
    for (const Comment& comment : chat.comments) {
        require(!comment.text.empty() && QByteArrayView(comment.text).isValidUtf8());
        require(isWithinLimit(toSeconds(comment.time)) && comment.colour <= white);
    }
    for (const Event& event : chat.events)
        require(std::isfinite(event.amount));
    if (format == "csv")
        std::ignore
            = previewChat(path, {.timeColumn = "2", .textColumn = "1", .timeUnit = "ms", .decimalMark = "comma"});
    return true;
}

void tryLabels(const std::string& path, std::string_view format)
{
    Result<TextFile> file = TextFile::open(path);
    if (!file)
        return;
    if (format == "elan")
        std::ignore = readElan(*file);
    else if (format == "label-studio")
        std::ignore = readLabelStudio(*file, {});
    else if (format == "boris" ? looksLikeBoris(file->peek()) : looksLikeLabelTable(file->peek()))
        std::ignore = readLabelFile(path);
}

void tryCheckpoint(const std::string& path)
{
    if (const Result<Checkpoint> checkpoint = Checkpoint::open(path)) {
        for (const std::string key : {"a", "b", "c"})
            std::ignore = checkpoint->read(checkpoint->prefixOf(key).value_or("") + key, {2, 3});
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    static const std::string reader = qgetenv("UPROAR_FUZZ").toStdString();
    static const int memory = memfd_create("input", 0);
    static const std::string path = "/proc/self/fd/" + std::to_string(memory);
    require(ftruncate(memory, 0) == 0 && pwrite(memory, bytes, size, 0) == static_cast<ssize_t>(size));

    if (reader == "checkpoint")
        tryCheckpoint(path);
    else if (reader == "vectors")
        std::ignore = readWordVectors(path);
    else if (reader.starts_with("label-") || reader == "elan" || reader == "boris")
        tryLabels(path, reader);
    else if (!tryChat(path, reader))
        return -1;
    return 0;
}
