#include "exchange/readers.h"
#include "exchange/writers.h"

#include <QDateTime>
#include <QMimeDatabase>
#include <QXmlStreamWriter>

#include <map>
#include <set>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

/// XML cannot hold most control characters, even escaped.
QString xmlText(const std::string& text)
{
    QString clean = QString::fromStdString(text);
    std::ranges::replace_if(
        clean, [](QChar unit) { return (unit < u' ' && unit != u'\n' && unit != u'\t') || unit >= QChar(0xFFFE); },
        u' ');
    return clean;
}

struct Tier {
    QString id;
    QString type;
    std::vector<std::size_t> marks; // places; they do not overlap
};

class Writer {
public:
    explicit Writer(const LabelledRecording& recording)
        : m_recording(recording)
    {
        for (const Mark& mark : recording.marks)
            m_spans.push_back(inMilliseconds(mark.span));
    }

    std::string write()
    {
        m_xml.setAutoFormatting(true);
        m_xml.writeStartDocument();
        open("ANNOTATION_DOCUMENT",
             {{"AUTHOR", {}},
              {"DATE", QDateTime::currentDateTimeUtc().toString(Qt::ISODate)},
              {"FORMAT", u"3.0"_s},
              {"VERSION", u"3.0"_s},
              {"xmlns:xsi", u"http://www.w3.org/2001/XMLSchema-instance"_s},
              {"xsi:noNamespaceSchemaLocation", u"http://www.mpi.nl/tools/elan/EAFv3.0.xsd"_s}});
        writeHeader();
        writeTimes();
        std::set<QString> types;
        for (const Tier& tier : tiers()) {
            writeTier(tier);
            types.insert(tier.type);
        }
        for (const QString& type : types)
            leaf("LINGUISTIC_TYPE", {{"LINGUISTIC_TYPE_ID", type}, {"TIME_ALIGNABLE", u"true"_s}});
        const QString association = u"Symbolic_Association"_s;
        leaf("LINGUISTIC_TYPE",
             {{"LINGUISTIC_TYPE_ID", u"note"_s}, {"TIME_ALIGNABLE", u"false"_s}, {"CONSTRAINTS", association}});
        leaf("CONSTRAINT", {{"STEREOTYPE", association}, {"DESCRIPTION", u"One for each label of the parent tier"_s}});
        m_xml.writeEndDocument();
        return m_bytes.toStdString();
    }

private:
    using Attributes = std::initializer_list<std::pair<const char*, QString>>;

    void open(const char* name, Attributes attributes = {})
    {
        m_xml.writeStartElement(name);
        for (const auto& [key, value] : attributes)
            m_xml.writeAttribute(key, value);
    }

    void leaf(const char* name, Attributes attributes, const QString& text = {})
    {
        open(name, attributes);
        if (!text.isEmpty())
            m_xml.writeCharacters(text);
        m_xml.writeEndElement();
    }

    void annotation(const char* name, Attributes attributes, const std::string& value)
    {
        open("ANNOTATION");
        open(name, attributes);
        leaf("ANNOTATION_VALUE", {}, xmlText(value));
        m_xml.writeEndElement();
        m_xml.writeEndElement();
    }

    void writeHeader()
    {
        open("HEADER", {{"MEDIA_FILE", {}}, {"TIME_UNITS", u"milliseconds"_s}});
        // MEDIA_URL is required. Where it does not resolve, ELAN uses RELATIVE_MEDIA_URL.
        if (const QString path = QString::fromStdString(m_recording.videoPath); !path.isEmpty())
            leaf("MEDIA_DESCRIPTOR",
                 {{"MEDIA_URL", xmlText(m_recording.videoPath)},
                  {"RELATIVE_MEDIA_URL", xmlText(m_recording.videoPath)},
                  {"MIME_TYPE", QMimeDatabase().mimeTypeForFile(path, QMimeDatabase::MatchExtension).name()}});
        leaf("PROPERTY", {{"NAME", u"recording"_s}}, xmlText(m_recording.name));
        leaf("PROPERTY", {{"NAME", u"lastUsedAnnotationId"_s}}, QString::number(2 * m_spans.size()));
        m_xml.writeEndElement();
    }

    /// ELAN takes the order of the slots for the order of their times.
    void writeTimes()
    {
        std::vector<std::pair<MediaTime, std::size_t>> slots;
        for (const TimeSpan span : m_spans) {
            slots.emplace_back(span.begin, slots.size() + 1);
            slots.emplace_back(span.end, slots.size() + 1);
        }
        std::ranges::sort(slots);
        open("TIME_ORDER");
        for (const auto& [time, number] : slots)
            leaf("TIME_SLOT", {{"TIME_SLOT_ID", u"ts%1"_s.arg(number)}, {"TIME_VALUE", QString::number(time / 1ms)}});
        m_xml.writeEndElement();
    }

    [[nodiscard]] std::vector<Tier> tiers() const
    {
        std::map<std::pair<QString, QString>, std::vector<Tier>> groups;
        for (std::size_t place = 0; place < m_spans.size(); ++place) {
            const Mark& mark = m_recording.marks[place];
            const QString type = (mark.blind ? u""_s : u"assisted "_s) + QString::fromUtf8(nameOf(mark.kind));
            std::vector<Tier>& group = groups[{xmlText(mark.assessor), type}];
            auto free = std::ranges::find_if(
                group, [&](const Tier& tier) { return m_spans[tier.marks.back()].end <= m_spans[place].begin; });
            if (free == group.end()) {
                const QString number = group.empty() ? QString() : QString::number(group.size() + 1);
                free = group.insert(free, {type + number + u'_' + xmlText(mark.assessor), type});
            }
            free->marks.push_back(place);
        }
        std::vector<Tier> all;
        for (const auto& [key, group] : groups)
            all.append_range(group);
        return all;
    }

    void writeTier(const Tier& tier)
    {
        const std::span<const Mark> marks = m_recording.marks;
        const QString annotator = xmlText(marks[tier.marks.front()].assessor);
        const auto idOf = [](std::size_t number) { return u"a%1"_s.arg(number + 1); };
        open("TIER", {{"TIER_ID", tier.id}, {"ANNOTATOR", annotator}, {"LINGUISTIC_TYPE_REF", tier.type}});
        for (const std::size_t place : tier.marks)
            annotation("ALIGNABLE_ANNOTATION",
                       {{"ANNOTATION_ID", idOf(place)},
                        {"TIME_SLOT_REF1", u"ts%1"_s.arg((2 * place) + 1)},
                        {"TIME_SLOT_REF2", u"ts%1"_s.arg((2 * place) + 2)}},
                       marks[place].category);
        m_xml.writeEndElement();

        if (std::ranges::all_of(tier.marks, [&](std::size_t place) { return marks[place].note.empty(); }))
            return;
        open("TIER",
             {{"TIER_ID", u"note_"_s + tier.id},
              {"ANNOTATOR", annotator},
              {"LINGUISTIC_TYPE_REF", u"note"_s},
              {"PARENT_REF", tier.id}});
        for (const std::size_t place : tier.marks) {
            if (!marks[place].note.empty())
                annotation("REF_ANNOTATION",
                           {{"ANNOTATION_ID", idOf(marks.size() + place)}, {"ANNOTATION_REF", idOf(place)}},
                           marks[place].note);
        }
        m_xml.writeEndElement();
    }

    const LabelledRecording& m_recording;
    std::vector<TimeSpan> m_spans;
    QByteArray m_bytes;
    QXmlStreamWriter m_xml{&m_bytes};
};

} // namespace

std::string elanDocumentOf(const LabelledRecording& recording)
{
    return Writer(recording).write();
}

} // namespace uproar
