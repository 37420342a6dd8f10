#include "workflow/word_lists.h"

#include "text/lexicon.h"
#include "text/tokens.h"

#include <QFile>
#include <QStringList>

#include <algorithm>
#include <unordered_set>
#include <vector>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

/// Returns the lines of an embedded word list, without its comments.
QStringList readWordListLines(const QString& name)
{
    QFile file(u":/quoting/"_s + name);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("The word list %s is not linked into the program", qPrintable(name));
    QStringList lines = QString::fromUtf8(file.readAll()).split(u'\n', Qt::SkipEmptyParts);
    lines.removeIf([](const QString& line) { return line.startsWith(u'#') || line.startsWith(u';'); });
    return lines;
}

QStringList readWordList(const QString& name)
{
    return readWordListLines(name).join(u' ').split(u' ', Qt::SkipEmptyParts);
}

struct ObscenityList {
    std::unordered_set<std::u32string> words;
    std::vector<std::u32string> prefixes;
    std::vector<std::u32string> substrings;

    [[nodiscard]] bool matchesWord(const std::u32string& word) const
    {
        return words.contains(word)
            || std::ranges::any_of(prefixes, [&](const std::u32string& prefix) { return word.starts_with(prefix); });
    }
};

ObscenityList loadObscenityList()
{
    ObscenityList list;
    for (const QString& entry : readWordList(u"obscene-words.txt"_s)) {
        if (entry.endsWith(u'*'))
            list.prefixes.push_back(entry.chopped(1).toStdU32String());
        else if (isUnspacedScript(entry.front().unicode()))
            list.substrings.push_back(entry.toStdU32String());
        else
            list.words.insert(entry.toStdU32String());
    }
    return list;
}

std::unordered_set<std::u32string> loadDictionary()
{
    std::unordered_set<std::u32string> words;
    for (const QString& word : readWordList(u"common-words.txt"_s))
        words.insert(word.toStdU32String());
    // Each line is a word and its part of speech. Proper nouns are capitalised.
    for (const QString& line : readWordListLines(u"en-lexicon.txt"_s)) {
        if (line.front().isLower())
            words.insert(line.first(std::max<qsizetype>(0, line.indexOf(u' '))).toStdU32String());
    }
    return words;
}

} // namespace

bool containsObscenity(std::string_view text)
{
    static const ObscenityList list = loadObscenityList();
    Tokens tokens = tokenise(text);
    for (std::u32string& word : tokens.words) {
        if (list.matchesWord(word))
            return true;
        // `tokenise` shortens "fuuuck" only to "fuuck".
        word.erase(std::ranges::unique(word).begin(), word.end());
        if (list.matchesWord(word))
            return true;
    }
    return std::ranges::any_of(list.substrings,
                               [&](const std::u32string& entry) { return tokens.phrase.contains(entry); });
}

bool isDictionaryWord(const std::u32string& word)
{
    static const std::unordered_set<std::u32string> dictionary = loadDictionary();
    return dictionary.contains(word) || findWord(word) != nullptr;
}

bool isEmoteOrSlang(const std::u32string& word)
{
    const Tokens tokens = tokenise(QString::fromStdU32String(word).toStdString());
    const auto expressesFeeling = [](const std::u32string& token) {
        const Word* entry = findWord(token);
        return entry != nullptr && entry->feeling != Feeling::none;
    };
    return tokens.words.size() == 1 && !word.contains(U'_')
        && (expressesFeeling(tokens.words.front()) || expressesFeeling(tokens.phrase)
            || expressesFeeling(tokens.phrase + tokens.phrase));
}

bool isUnspacedScript(char32_t codePoint)
{
    if (codePoint < 0xE00)
        return false;
    const QChar::Script script = QChar::script(codePoint);
    return script == QChar::Script_Han || script == QChar::Script_Hiragana || script == QChar::Script_Katakana
        || script == QChar::Script_Hangul || script == QChar::Script_Thai;
}

} // namespace uproar
