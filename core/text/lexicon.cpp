#include "text/lexicon.h"

#include "text/tokens.h"

#include <QFile>
#include <QHash>
#include <QXmlStreamReader>

#include <map>
#include <unordered_map>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

using Lexicon = std::unordered_map<std::u32string, Word>;

QString resource(const QString& name)
{
    QFile file(u":/words/"_s + name);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("The word lists are not linked into the program");
    return QString::fromUtf8(file.readAll());
}

void addOwnWords(Lexicon& lexicon)
{
    for (const WordListLine& line : readWordList("chat-words.txt")) {
        const float polarity = QString::fromStdString(line.attribute).toFloat();
        for (const QString& word : QString::fromStdString(line.words).split(u' '))
            lexicon.try_emplace(tokenise(word.toStdString()).words.at(0), polarity, 1, line.feeling);
    }
}

Word average(const std::vector<Word>& words)
{
    Word result{0, 0};
    for (const Word& word : words) {
        result.polarity += word.polarity / static_cast<float>(words.size());
        result.intensity += word.intensity / static_cast<float>(words.size());
    }
    return result;
}

/// As TextBlob does: the mean over a word's senses within each part of speech, then over the parts of speech.
void addTextBlob(Lexicon& lexicon)
{
    std::map<QString, std::map<QString, std::vector<Word>>> senses;
    QXmlStreamReader xml(resource(u"en-sentiment.xml"_s));
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement || xml.name() != u"word")
            continue;
        const QXmlStreamAttributes sense = xml.attributes();
        senses[sense.value(u"form").toString().toLower()][sense.value(u"pos").toString()].push_back(
            {sense.value(u"polarity").toFloat(), sense.value(u"intensity").toFloat()});
    }
    for (const auto& [form, partsOfSpeech] : senses) {
        std::vector<Word> means;
        for (const auto& [partOfSpeech, words] : partsOfSpeech)
            means.push_back(average(words));
        lexicon.try_emplace(form.toStdU32String(), average(means));
    }
}

void addVader(Lexicon& lexicon)
{
    constexpr float strongest = 4;
    for (const QString& line : resource(u"vader_lexicon.txt"_s).split(u'\n', Qt::SkipEmptyParts)) {
        const QStringList fields = line.split(u'\t');
        // VADER rates some numbers, such as 143, as slang. In a stream's chat they are scores and prices.
        if (fields.size() > 1 && fields[0].toInt() == 0)
            lexicon.try_emplace(fields[0].toLower().toStdU32String(), fields[1].toFloat() / strongest);
    }
}

} // namespace

std::vector<WordListLine> readWordList(const char* fileName)
{
    const QHash<QString, Feeling> feelings{{u"laughter"_s, Feeling::laughter}, {u"excitement"_s, Feeling::excitement},
                                           {u"surprise"_s, Feeling::surprise}, {u"affection"_s, Feeling::affection},
                                           {u"dismay"_s, Feeling::dismay},     {u"greeting"_s, Feeling::greeting},
                                           {u"applause"_s, Feeling::applause}};
    std::vector<WordListLine> lines;
    for (const QString& line : resource(QString::fromUtf8(fileName)).split(u'\n', Qt::SkipEmptyParts)) {
        const QStringList fields = line.split(u' ', Qt::SkipEmptyParts);
        if (!line.startsWith(u'#'))
            lines.push_back({feelings[fields[0]], fields[1].toStdString(), fields.mid(2).join(u' ').toStdString()});
    }
    return lines;
}

const Word* findWord(const std::u32string& token)
{
    static const Lexicon lexicon = [] {
        Lexicon words;
        addOwnWords(words);
        addTextBlob(words);
        addVader(words);
        return words;
    }();
    const auto found = lexicon.find(token);
    return found == lexicon.end() ? nullptr : &found->second;
}

} // namespace uproar
