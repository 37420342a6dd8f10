#include "exchange/readers.h"

#include <charconv>

namespace uproar {
namespace {

bool looksLikeElan(std::string_view opening)
{
    return trimmed(opening).starts_with('<') && opening.contains("<ANNOTATION_DOCUMENT");
}

} // namespace

Result<LabelFile> readLabelFile(const std::string& path, std::optional<double> frameRate)
{
    UPROAR_TRY(file, TextFile::open(path));
    const std::string_view opening = trimmed(file.peek());
    if (looksLikeLabelTable(file.peek()))
        return readLabelTable(file);
    if (looksLikeBoris(file.peek()))
        return readBoris(file);
    if (looksLikeElan(opening))
        return readElan(file);
    if (opening.starts_with('[') || opening.starts_with('{'))
        return readLabelStudio(file, frameRate);
    return failure("%1 is not a label table, which needs the columns recording, assessor, kind, start and end. Nor is "
                   "it an ELAN file, BORIS's aggregated events or Label Studio's JSON",
                   path);
}

bool looksLikeLabelFile(const std::string& path)
{
    const Result<TextFile> file = TextFile::open(path);
    return file
        && (looksLikeLabelTable(file->peek()) || looksLikeBoris(file->peek()) || looksLikeElan(file->peek())
            || file->peek().contains("\"timelinelabels\":"));
}

Result<LabelFile> readRows(const std::string& path, Table table,
                           const std::function<Result<Mark>(const Table&)>& markIn)
{
    LabelFile labels;
    while (table.next()) {
        Result<Mark> mark = table.isOverlong()
            ? failure("the row has more cells than the header. Put text that holds the separator in quotes")
            : markIn(table);
        if (mark) {
            labels.marks.push_back(std::move(*mark));
        } else if (table.isCut()) {
            labels.isCut = true;
            std::erase_if(labels.marks, [](const Mark& kept) { return kept.kind == MarkKind::watched; });
            labels.warnings.push_back(message("%1 is cut short in line %2. Its labels up to there were read, but not "
                                              "its watched spans, which would make the lost labels count as normal",
                                              path, table.line()));
        } else {
            return failure("%1, line %2: %3", path, table.line(), mark.error().message);
        }
        if (labels.marks.size() > mostMarks)
            return failure("%1 is over the limit of %2 rows", path, mostMarks);
    }
    return labels;
}

std::optional<MarkKind> kindNamed(std::string_view text)
{
    const auto* name = std::ranges::find(markKindNames, keyword(text));
    return name == markKindNames.end() ? std::nullopt
                                       : std::optional(static_cast<MarkKind>(name - markKindNames.begin()));
}

bool meansNo(std::string_view text)
{
    return std::ranges::contains(std::array{"", "no", "false", "0", "na"}, keyword(text));
}

std::string fileNameIn(std::string_view path)
{
    return std::string(trimmed(path.substr(path.find_last_of("/\\") + 1)));
}

TimeSpan inMilliseconds(TimeSpan span)
{
    using std::chrono::milliseconds;
    const auto begin = std::chrono::round<milliseconds>(span.begin);
    return {begin, std::max(begin + milliseconds(1), std::chrono::round<milliseconds>(span.end))};
}

std::string secondsText(MediaTime time)
{
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), toSeconds(time), std::chars_format::fixed).ptr};
}

} // namespace uproar
