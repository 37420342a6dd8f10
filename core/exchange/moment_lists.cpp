#include "exchange/moment_files.h"
#include "table/table.h"

#include <QDateTime>

#include <format>

namespace uproar {

using namespace std::chrono_literals;

std::string oneLine(std::string_view text, int most)
{
    std::u32string points = QString::fromUtf8(text).toStdU32String();
    const auto steers = [](char32_t point) {
        return QChar::category(point) == QChar::Other_Control || (point >= 0x202A && point <= 0x202E)
            || (point >= 0x2066 && point <= 0x2069);
    };
    std::ranges::replace_if(points, steers, U' ');
    if (std::ssize(points) > most)
        points.replace(static_cast<std::size_t>(most) - 1, std::u32string::npos, U"…");
    return QString::fromStdU32String(points).simplified().toStdString();
}

std::string QuotedMoment::title() const
{
    for (const std::string& text :
         {note, tags, quotes.empty() ? std::string() : quotes.front().text, listOf(moment.reason).shown()}) {
        if (std::string line = oneLine(text, 80); !line.empty())
            return line;
    }
    return message(nameOf(moment.kind)).shown();
}

std::string wordsFor(const Quote& quote)
{
    return "“" + oneLine(quote.text) + "”" + (quote.count > 1 ? " ×" + std::to_string(quote.count) : "")
        + (quote.sender.empty() ? "" : " (" + oneLine(quote.sender, 40) + ')');
}

std::string localText(WallTime time)
{
    return QDateTime::fromMSecsSinceEpoch(time.time_since_epoch() / 1ms).toString(u"yyyy-MM-dd HH:mm:ss").toStdString();
}

std::string momentTableOf(std::span<const ReviewedRecording> recordings)
{
    // Without the byte order mark, Excel takes the file for the system's code page.
    std::string text
        = "\xEF\xBB\xBFrecording,channel,start,end,time,clock,rank,score,kind,verdict,reason,tags,note,comments\r\n";
    for (const ReviewedRecording& recording : recordings) {
        for (const QuotedMoment& item : recording.moments) {
            const auto [begin, end] = item.moment.span;
            std::string quotes;
            for (const Quote& quote : item.quotes)
                quotes += (quotes.empty() ? "" : " ") + wordsFor(quote);
            text += std::format("{},{},{:.3f},{:.3f},{:%T},{},{},{:.2f},{},{},{},{},{},{}\r\n",
                                textCell(recording.name), textCell(recording.channel), toSeconds(begin), toSeconds(end),
                                std::chrono::floor<std::chrono::seconds>(begin),
                                recording.start ? localText(*recording.start + begin) : "",
                                item.rank > 0 ? std::to_string(item.rank) : "", item.moment.score,
                                nameOf(item.moment.kind), decisionNames[std::to_underlying(item.decision)],
                                textCell(listOf(item.moment.reason).shown()), textCell(item.tags), textCell(item.note),
                                textCell(quotes));
        }
    }
    return text;
}

std::string webVttOf(const ReviewedRecording& recording)
{
    std::string text = "WEBVTT\n";
    for (int number = 0; const QuotedMoment& item : recording.moments) {
        const auto timeOf = [](MediaTime time) { return std::chrono::round<std::chrono::milliseconds>(time); };
        // FFmpeg turns cues into ASS, and would let a backslash or a brace begin a command.
        const QString cue = QString::fromStdString(item.title())
                                .replace(u'\\', u'＼')
                                .replace(u'{', u'｛')
                                .replace(u'}', u'｝')
                                .toHtmlEscaped()
                                .replace(QLatin1String("&quot;"), QLatin1String("\""));
        text += std::format("\n{}\n{:%T} --> {:%T}\n{}\n", ++number, timeOf(item.moment.span.begin),
                            timeOf(item.moment.span.end), cue.toStdString());
    }
    return text;
}

std::string losslessCutOf(const ReviewedRecording& recording)
{
    std::string text = "Start,End,Name\n";
    for (const QuotedMoment& item : recording.moments)
        text += std::format("{:.3f},{:.3f},{}\n", toSeconds(item.moment.span.begin), toSeconds(item.moment.span.end),
                            textCell(item.title()));
    return text;
}

std::string chaptersOf(const ReviewedRecording& recording)
{
    constexpr std::chrono::seconds shortest = 10s;
    const std::string opening = message("Start").shown();
    const std::string between = message("Stream continues").shown();
    std::vector<std::pair<std::chrono::seconds, std::string>> chapters{{0s, opening}};
    const auto add = [&](MediaTime at, const std::string& title) {
        const auto time = std::chrono::floor<std::chrono::seconds>(std::min(at, recording.duration - shortest));
        if (time >= chapters.back().first + shortest)
            chapters.emplace_back(time, title);
        else if (chapters.size() == 1 && chapters.back().second == opening)
            chapters.back().second = title;
    };
    for (std::size_t index = 0; index < recording.moments.size(); ++index) {
        const TimeSpan span = recording.moments[index].moment.span;
        // YouTube would take a time in a title for another chapter, and refuses angle brackets.
        add(span.begin,
            QString::fromStdString(recording.moments[index].title())
                .replace(u':', u'∶')
                .replace(u'<', u'‹')
                .replace(u'>', u'›')
                .toStdString());
        const MediaTime after = std::max<MediaTime>(span.end, chapters.back().first + shortest);
        const MediaTime next = index + 1 < recording.moments.size() ? recording.moments[index + 1].moment.span.begin
                                                                    : recording.duration;
        if (next - after >= shortest)
            add(after, between);
    }
    for (int tries = 0; tries < 2 && chapters.size() < 3 && !recording.moments.empty(); ++tries)
        add((chapters.back().first + recording.duration) / 2, between);
    std::string text;
    for (const auto& [time, title] : chapters)
        text += clockText(time) + ' ' + title + '\n';
    return text;
}

} // namespace uproar
