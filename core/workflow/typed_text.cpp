#include "workflow/typed_text.h"

#include "base/span_set.h"
#include "table/text_file.h"
#include "table/time_text.h"
#include "workflow/pairing.h"

#include <QFileInfo>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace uproar {

Result<MediaTime> parseTypedTime(std::string_view text)
{
    std::string pointed(trimmed(text));
    std::ranges::replace(pointed, ',', '.');
    const std::optional<double> seconds = TimeSpelling().seconds(pointed);
    if (!seconds || !isWithinLimit(*seconds))
        return failure("\"%1\" is not a time. Write it like 1:02:30 or 95.5", excerpt(text));
    return fromSeconds(*seconds);
}

Result<std::vector<Range>> parseRanges(std::string_view text, const Recording& recording)
{
    static const QRegularExpression between(u"[,;、]"_s);
    static const QRegularExpression dash(u"[-–—~]"_s);
    const TimeSpan whole = recording.watchable();
    const QString typed = QString::fromUtf8(text).normalized(QString::NormalizationForm_KC).trimmed();
    std::vector<TimeSpan> spans;
    if (typed.isEmpty())
        spans.push_back(whole);
    for (const QString& part : typed.split(between, Qt::SkipEmptyParts)) {
        const QStringList ends = part.split(dash);
        if (ends.size() != 2)
            return failure("\"%1\" is not a range. Write it like 10:00-40:00", excerpt(part.toStdString()));
        UPROAR_TRY(begin, ends[0].trimmed().isEmpty() ? whole.begin : parseTypedTime(ends[0].toStdString()));
        UPROAR_TRY(end, ends[1].trimmed().isEmpty() ? whole.end : parseTypedTime(ends[1].toStdString()));
        if (begin >= whole.end)
            return failure(R"(The range "%1" starts after the end of "%2" at %3)", excerpt(part.toStdString()),
                           recording.name, clockText(whole.end));
        if (begin >= end)
            return failure("The range \"%1\" does not end after its start", excerpt(part.toStdString()));
        spans.push_back({begin, std::min(end, whole.end)});
    }
    std::vector<Range> ranges;
    for (const TimeSpan span : united(spans))
        ranges.push_back({recording.id, span});
    return ranges;
}

std::string parseTags(const std::string& text)
{
    QStringList tags;
    for (const QString& part : QString::fromStdString(text).split(QRegularExpression(QStringLiteral("[,;，；、]")))) {
        if (const QString tag = part.simplified(); !tag.isEmpty() && !tags.contains(tag, Qt::CaseInsensitive))
            tags << tag;
    }
    return tags.join(u", ").toStdString();
}

RecordingNames::RecordingNames(std::vector<Recording> recordings)
    : m_recordings(std::move(recordings))
{
    for (std::size_t place = 0; place < m_recordings.size(); ++place) {
        const Recording& recording = m_recordings[place];
        m_places[foldedName(recording.name)] = place;
        for (const SourceFile* file : {&recording.video, &recording.chat}) {
            if (file->exists())
                m_places.try_emplace(foldedName(QFileInfo(QString::fromStdString(file->path)).fileName().toStdString()),
                                     place);
        }
    }
}

const Recording* RecordingNames::find(const std::string& name) const
{
    auto found = m_places.find(foldedName(name));
    if (found == m_places.end() && endingOf(name) != MediaEnding::no) // a copy in another container
        found = m_places.find(foldedName(stemOf(name)));
    return found == m_places.end() ? nullptr : &m_recordings[found->second];
}

Result<Recording> RecordingNames::require(const std::string& name) const
{
    if (const Recording* recording = find(name))
        return *recording;
    return failure("The project has no recording \"%1\"", excerpt(name));
}

Result<std::vector<Range>> parseChoices(const Project& project, std::span<const std::string> choices)
{
    UPROAR_TRY(recordings, project.recordings());
    const RecordingNames names(recordings);
    std::vector<Range> ranges;
    for (const std::string& choice : choices) {
        const std::size_t at
            = names.find(choice) != nullptr ? choice.size() : std::min(choice.rfind('@'), choice.size());
        UPROAR_TRY(recording, names.require(choice.substr(0, at)));
        UPROAR_TRY(own, parseRanges(std::string_view(choice).substr(std::min(at + 1, choice.size())), recording));
        ranges.append_range(own);
    }
    return ranges;
}

} // namespace uproar
