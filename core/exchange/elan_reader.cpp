#include "exchange/readers.h"

#include <QFileInfo>

#include <QUrl>
#include <QXmlStreamReader>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

/// Each annotation on an independent tier is a mark. What refers to one from a dependent tier is its note.
class Reader {
public:
    explicit Reader(const QString& text)
        : m_xml(text)
    {
    }

    Result<LabelFile> read(const std::string& path)
    {
        while (!m_xml.atEnd()) {
            if (m_xml.readNext() == QXmlStreamReader::StartElement)
                readElement();
        }
        if (m_xml.hasError())
            return failure("%1, line %2: %3", path, m_xml.lineNumber(), m_xml.errorString().toStdString());
        for (const auto& [id, note] : m_notes) {
            if (const auto place = m_places.constFind(id); place != m_places.cend()) {
                std::string& own = m_labels.marks[*place].note;
                own += (own.empty() ? "" : "; ") + note;
            }
        }
        const std::string name
            = m_media.value_or(QFileInfo(QString::fromStdString(path)).completeBaseName().toStdString());
        for (Mark& mark : m_labels.marks)
            mark.recording = m_recording.empty() ? name : m_recording;
        if (m_dependent > 0)
            m_labels.warnings.push_back(
                message("%1: timed annotations on dependent tiers left out: %2", path, m_dependent));
        return std::move(m_labels);
    }

private:
    [[nodiscard]] QString attribute(QAnyStringView name) const
    {
        return m_xml.attributes().value(name).trimmed().toString();
    }
    [[nodiscard]] std::string text() { return m_xml.readElementText().trimmed().toStdString(); }
    [[nodiscard]] std::string value() { return m_xml.readNextStartElement() ? text() : std::string(); }

    [[nodiscard]] std::optional<MediaTime> timeIn(QAnyStringView name) const
    {
        const std::optional<double> milliseconds = parseNumber(attribute(name).toStdString());
        if (!milliseconds || !isWithinLimit(*milliseconds / 1000))
            return std::nullopt;
        return fromSeconds(*milliseconds / 1000);
    }

    void refuse(const Message& reason) { m_xml.raiseError(QString::fromStdString(reason.shown())); }

    void readElement()
    {
        const QStringView name = m_xml.name();
        if (name == u"HEADER" && !QStringList{{}, u"milliseconds"_s}.contains(attribute("TIME_UNITS"))) {
            refuse(message("its times are not in milliseconds"));
        } else if (name == u"MEDIA_DESCRIPTOR" && !m_media) { // the first is the master
            m_media = fileNameIn(QUrl::fromPercentEncoding(attribute("MEDIA_URL").toUtf8()).toStdString());
            m_origin = timeIn("TIME_ORIGIN").value_or(0s);
        } else if (name == u"PROPERTY" && attribute("NAME") == u"recording") {
            m_recording = text();
        } else if (name == u"TIME_SLOT") {
            m_slots[attribute("TIME_SLOT_ID")] = timeIn("TIME_VALUE");
        } else if (name == u"TIER") {
            readTier();
        } else if (name == u"ALIGNABLE_ANNOTATION") {
            readAnnotation();
        } else if (name == u"REF_ANNOTATION") {
            const QString id = attribute("ANNOTATION_REF");
            if (std::string note = value(); !note.empty())
                m_notes.emplace_back(id, std::move(note));
        }
    }

    void readTier()
    {
        m_tier.reset();
        if (!attribute("PARENT_REF").isEmpty())
            return;
        const QString type = attribute("LINGUISTIC_TYPE_REF");
        const QString id = attribute("TIER_ID");
        std::optional<MarkKind> kind = kindNamed(type.section(u' ', -1).toStdString());
        if (!kind && id.startsWith(u"watched", Qt::CaseInsensitive))
            kind = MarkKind::watched;
        m_tierStatesKind = kind.has_value();
        m_tier = Mark{.id = id.toStdString(),
                      .assessor = attribute("ANNOTATOR").toStdString(),
                      .kind = kind.value_or(MarkKind::anomaly),
                      .blind = !type.startsWith(u"assisted ")};
        if (!m_tier->assessor.empty())
            m_labels.marks.push_back(*m_tier);
    }

    void readAnnotation()
    {
        if (!m_tier) {
            ++m_dependent;
            return;
        }
        const std::optional<MediaTime> begin = m_slots.value(attribute("TIME_SLOT_REF1"));
        const std::optional<MediaTime> end = m_slots.value(attribute("TIME_SLOT_REF2"));
        if (!begin || !end || *begin + m_origin < 0s || *end <= *begin || *end + m_origin > longestRecording) {
            refuse(message("the annotation %1 has no time, or does not end after its start",
                           attribute("ANNOTATION_ID").left(40).toStdString()));
        } else if (m_labels.marks.size() > mostMarks) {
            refuse(message("it is over the limit of %1 annotations", mostMarks));
        } else {
            m_places[attribute("ANNOTATION_ID")] = m_labels.marks.size();
            Mark& mark = m_labels.marks.emplace_back(*m_tier);
            mark.span = {*begin + m_origin, *end + m_origin};
            mark.category = value();
            if (const std::optional<MarkKind> kind = kindNamed(mark.category);
                kind && (!m_tierStatesKind || kind == mark.kind)) {
                mark.kind = *kind;
                mark.category.clear();
            } else if (!m_tierStatesKind && mark.category.empty() && keyword(mark.id).contains("watched")) {
                refuse(message("it is unclear whether the tier \"%1\" holds labels or watched time. Begin its name "
                               "with \"watched\", or give its annotations a value",
                               excerpt(mark.id)));
            }
        }
    }

    QXmlStreamReader m_xml;
    LabelFile m_labels{.precision = 1ms};
    std::string m_recording;
    std::optional<std::string> m_media;
    MediaTime m_origin{}; // where in the media ELAN's zero lies
    QHash<QString, std::optional<MediaTime>> m_slots;
    std::optional<Mark> m_tier; // what its marks share; empty on a dependent tier
    QHash<QString, std::size_t> m_places; // of marks, by annotation
    std::vector<std::pair<QString, std::string>> m_notes;
    bool m_tierStatesKind = false;
    int m_dependent = 0;
};

} // namespace

Result<LabelFile> readElan(TextFile& file)
{
    UPROAR_TRY(text, file.validRest());
    return Reader(QString::fromUtf8(trimmed(text))).read(file.path());
}

} // namespace uproar
