#include "store/pseudonyms.h"

#include "base/service_bots.h"
#include "store/project.h"

#include <QHash>
#include <QMessageAuthenticationCode>
#include <QStringList>

#include <set>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

/// Folds case and width. Unlike `foldedName`, it keeps every code unit at its offset.
QString foldInPlace(const std::string& text)
{
    QString folded = QString::fromStdString(text);
    for (QChar& unit : folded) {
        const bool isFullWidth = unit >= u'！' && unit <= u'～';
        unit = (isFullWidth ? QChar(unit.unicode() - u'！' + u'!') : unit).toCaseFolded();
    }
    return folded;
}

bool isWordCharacter(QChar unit)
{
    return unit.isLetterOrNumber() || unit.isMark() || unit == u'_';
}

/// In these scripts a name adjoins the next word or particle without a space.
bool isUnspacedScript(QChar unit)
{
    constexpr std::array scripts{QChar::Script_Han, QChar::Script_Hiragana, QChar::Script_Katakana,
                                 QChar::Script_Hangul, QChar::Script_Thai};
    return unit == u'ー' || std::ranges::contains(scripts, unit.script());
}

bool isWordBoundary(QStringView text, qsizetype offset)
{
    const auto continuesWord = [](QChar unit) { return isWordCharacter(unit) && !isUnspacedScript(unit); };
    return offset == 0 || offset == text.size() || !continuesWord(text[offset - 1]) || !continuesWord(text[offset]);
}

bool isNumber(QStringView text)
{
    return std::ranges::all_of(text, [](QChar unit) { return unit.isDigit(); });
}

bool repeatsOneCharacter(QStringView text)
{
    return text.isEmpty() || text.count(text.front()) == text.size();
}

/// Returns whether `name` is too short or too common to identify anyone in running text.
bool isOrdinaryWord(const QString& name)
{
    static const QStringList words
        = u"lol lul lmao wow omg pog haha hahaha nice hello yes the you and what"_s.split(u' ');
    const qsizetype minLength = isNumber(name) ? 5 : std::ranges::any_of(name, isUnspacedScript) ? 2 : 3;
    return name.size() < minLength || repeatsOneCharacter(name) || words.contains(name)
        || std::ranges::none_of(name, isWordCharacter);
}

} // namespace

Pseudonymizer::Pseudonymizer(QByteArray key, std::span<const std::string> senders, const Mutes& mutes)
    : m_key(std::move(key))
{
    for (const std::span<const std::string> names : {senders, std::span(mutes.senders)}) {
        for (const std::string& name : names) {
            m_names.push_back(foldInPlace(name));
            if (name.starts_with('@')) // a YouTube handle
                m_names.push_back(foldInPlace(name.substr(1)));
        }
    }
    std::erase(m_names, QString());
    std::ranges::sort(m_names);
    m_names.erase(std::ranges::unique(m_names).begin(), m_names.end());
    for (const std::string& word : mutes.words) {
        for (const NameMatch& match : findNames(word))
            m_namesInMutedWords.insert(match.foldedName);
    }
}

std::string Pseudonymizer::replaceSender(const std::string& sender)
{
    const auto [entry, isNew] = m_pseudonyms.try_emplace(sender, sender);
    if (isNew) {
        const QString name = QString::fromStdString(foldedName(sender)).remove(u'@');
        if (!isServiceBot(sender) && !(isNumber(name) && repeatsOneCharacter(name)))
            entry->second = "viewer"
                + QMessageAuthenticationCode::hash(name.toUtf8(), m_key, QCryptographicHash::Sha256)
                      .first(5)
                      .toHex()
                      .toStdString();
    }
    return entry->second;
}

std::string Pseudonymizer::replaceMutedWord(const std::string& word)
{
    return replaceNames(word, findNames(word), {});
}

void Pseudonymizer::applyTo(Chat& chat)
{
    std::vector<std::vector<NameMatch>> matches;
    matches.reserve(chat.comments.size());
    for (const Comment& comment : chat.comments)
        matches.push_back(findNames(comment.text));
    const QSet<QString> commonWords = findCommonWords(chat.comments, matches);
    for (const auto& [comment, names] : std::views::zip(chat.comments, matches)) {
        comment.text = replaceNames(comment.text, names, commonWords);
        comment.sender = replaceSender(comment.sender);
    }
    for (Event& event : chat.events) {
        event.text = replaceNames(event.text, findNames(event.text, &event), commonWords);
        event.sender = replaceSender(event.sender);
    }
}

/// Returns the length of the longest known name that starts at `offset` and ends at a word boundary, or 0.
qsizetype Pseudonymizer::measureKnownName(QStringView foldedText, qsizetype offset) const
{
    qsizetype longest = 0;
    auto candidate = m_names.begin();
    for (qsizetype length = 1; offset + length <= foldedText.size(); ++length) {
        const QStringView prefix = foldedText.sliced(offset, length);
        candidate
            = std::lower_bound(candidate, m_names.end(), prefix, [](QStringView a, QStringView b) { return a < b; });
        if (candidate == m_names.end() || !candidate->startsWith(prefix))
            break;
        if (candidate->size() == length && isWordBoundary(foldedText, offset + length))
            longest = length;
    }
    return longest;
}

/// `event` is the one whose text this is, if any.
std::vector<Pseudonymizer::NameMatch> Pseudonymizer::findNames(const std::string& text, const Event* event) const
{
    const QString folded = foldInPlace(text);
    const QString eventSender = event != nullptr ? foldInPlace(event->sender) : QString();
    std::vector<NameMatch> matches;
    for (qsizetype offset = 0; offset < folded.size(); ++offset) {
        if (folded[offset] == u'@' || !isWordBoundary(folded, offset))
            continue;
        const QStringView before = QStringView(folded).first(offset);
        const QStringView rest = QStringView(folded).sliced(offset);
        // Twitch's notices name the recipient and the giver of a subscription, who may never have written.
        const bool isMarked = before.endsWith(u'@')
            || (event != nullptr && (before.endsWith(u" sub to ") || before.endsWith(u" they got from ")));
        qsizetype length = measureKnownName(folded, offset);
        if (length == 0 && isMarked) {
            const QStringView word(rest.begin(), std::ranges::find_if_not(rest, isWordCharacter));
            length = isNumber(word) ? 0 : word.size();
        }
        const QString name = rest.first(length).toString();
        if (length > 0 && (isMarked || name == eventSender || !isOrdinaryWord(name))) {
            matches.push_back({offset, name, isMarked || name == eventSender});
            offset += length - 1;
        }
    }
    return matches;
}

/// Returns the names that this chat uses as words: those of letters only, which many senders write at many times.
QSet<QString> Pseudonymizer::findCommonWords(std::span<const Comment> comments,
                                             std::span<const std::vector<NameMatch>> matches) const
{
    constexpr std::size_t minSenderCount = 50;
    constexpr std::size_t minMinuteCount = 20;
    struct Usage {
        std::set<std::string_view> senders;
        std::set<std::int64_t> minutes;
    };
    QHash<QString, Usage> usages;
    for (const auto& [comment, names] : std::views::zip(comments, matches)) {
        for (const NameMatch& match : names) {
            if (match.isMarkedAsName)
                continue;
            Usage& usage = usages[match.foldedName];
            usage.senders.insert(comment.sender);
            usage.minutes.insert(comment.time / std::chrono::minutes(1));
        }
    }
    QSet<QString> words;
    for (const auto& [name, usage] : usages.asKeyValueRange()) {
        if (usage.senders.size() >= minSenderCount && usage.minutes.size() >= minMinuteCount
            && std::ranges::all_of(name, [](QChar unit) { return unit.isLetter(); }))
            words.insert(name);
    }
    return words - m_namesInMutedWords;
}

std::string Pseudonymizer::replaceNames(const std::string& text, std::span<const NameMatch> matches,
                                        const QSet<QString>& commonWords)
{
    if (matches.empty())
        return text;
    const QString original = QString::fromStdString(text);
    std::string replaced;
    qsizetype copiedEnd = 0;
    for (const NameMatch& match : matches) {
        if (!match.isMarkedAsName && commonWords.contains(match.foldedName))
            continue;
        replaced += original.sliced(copiedEnd, match.offset - copiedEnd).toStdString();
        replaced += replaceSender(original.sliced(match.offset, match.foldedName.size()).toStdString());
        copiedEnd = match.offset + match.foldedName.size();
    }
    return replaced + original.sliced(copiedEnd).toStdString();
}

} // namespace uproar
