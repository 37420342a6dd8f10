#include "text/mood.h"

#include "text/sentiment.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <ranges>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

/// A longer comment is conversation, and is searched only up to here.
constexpr qsizetype maxSearchedLength = 400;

QString foldText(const QString& text)
{
    return text.normalized(QString::NormalizationForm_KC).toCaseFolded();
}

/// Returns a regular expression for `phrase` in which any letter may be stretched, and any space left out.
QString buildStretchedPattern(const QString& phrase)
{
    QString pattern;
    const std::u32string points = foldText(phrase).toStdU32String();
    for (const auto run : points | std::views::chunk_by(std::equal_to())) {
        const QString letter = QRegularExpression::escape(QString::fromUcs4(run.data(), 1));
        pattern += run.front() == U' ' ? uR"(\s*+)"_s : u"(?:%1){%2,}"_s.arg(letter).arg(run.size());
    }
    return pattern;
}

/// Returns whether `entry` is in a script that separates words by spaces, and must therefore match whole words.
bool needsWordBoundaries(const QString& entry)
{
    static const QRegularExpression unspaced(uR"([\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Hangul}\p{So}])"_s);
    return !entry.contains(unspaced);
}

struct MoodPattern {
    Feeling feeling = Feeling::none;
    QRegularExpression expression;
};

std::vector<MoodPattern> loadMoodPatterns()
{
    std::map<Feeling, QStringList> words;
    std::map<Feeling, QStringList> fragments;
    for (const WordListLine& line : readWordList("mood-phrases.txt")) {
        words.try_emplace(line.feeling, QStringList{u"(?!)"_s}); // matches nothing, for a feeling with fragments alone
        for (const QString& field : QString::fromStdString(line.words).split(u';')) {
            const QString entry = field.trimmed();
            const QString pattern
                = entry.startsWith(u'/') ? foldText(entry.sliced(1).chopped(1)) : buildStretchedPattern(entry);
            // Possessive, so that a long near miss fails in linear time.
            (needsWordBoundaries(entry) ? words : fragments)[line.feeling].append(u"(?:%1)++"_s.arg(pattern));
        }
    }
    std::vector<MoodPattern> patterns;
    for (auto& [feeling, alternatives] : words) {
        const QString letter = uR"([\p{Latin}\p{Cyrillic}\p{Arabic}\d])"_s;
        QStringList all = fragments[feeling];
        for (QStringList* list : {&all, &alternatives}) // a phrase comes before its own prefix
            std::ranges::stable_sort(*list, std::greater(), &QString::size);
        all.prepend(u"(?<!%1)(?:%2)(?!%1)"_s.arg(letter, alternatives.join(u'|')));
        patterns.push_back({feeling, QRegularExpression(all.join(u'|'))});
    }
    return patterns;
}

} // namespace

CommentMood classifyMood(std::string_view text, bool isChineseChat)
{
    static const std::vector<MoodPattern> patterns = loadMoodPatterns();
    const QString folded = foldText(QString::fromUtf8(text).left(maxSearchedLength));
    for (const auto& [feeling, expression] : patterns) {
        const QRegularExpressionMatch match = expression.match(folded);
        if (!match.hasMatch() || (isChineseChat && match.capturedView().startsWith(u'5')))
            continue;
        const auto letterCount = [](const QString& part) {
            return std::ranges::count_if(part, [](QChar unit) { return unit.isLetterOrNumber(); });
        };
        return {feeling, 4 * letterCount(QString(folded).remove(expression)) <= letterCount(folded)};
    }
    const Tokens tokens = tokenise(text);
    const Feeling feeling = feelingOf(tokens);
    return {feeling, feeling != Feeling::none && (tokens.phrase.size() <= 2 || findWord(tokens.phrase) != nullptr)};
}

bool containsHan(std::string_view text)
{
    // The lead bytes of U+4000 to U+9FFF.
    return std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0xE4 && byte <= 0xE9; });
}

} // namespace uproar
