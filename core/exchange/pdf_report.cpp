#include "exchange/client_report.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QRawFont>
#include <QRegularExpression>
#include <QTextLayout>

#include <cmath>
#include <format>

namespace uproar {
namespace {

/// Lengths are in dots, 300 to the inch.
struct Words {
    QString text;
    int size = 40;
    QRgb colour = 0x1A1E26;
    bool isBold = false;
    Qt::Alignment alignment = Qt::AlignLeft;
};

constexpr QRgb quietInk = 0x5F6877;
constexpr int spacing = 28;
const QString chineseFamily = QStringLiteral("Noto Sans CJK SC");

/// Pages that are filled from the top. A block is never split between two.
class Pages {
public:
    explicit Pages(QPdfWriter& writer)
        : m_writer(writer)
        , m_painter(&writer)
    {
        writeNumber();
    }

    [[nodiscard]] int width() const { return m_writer.width(); }

    /// Paragraphs one below the other. Returns their height, and draws them if it is given a place.
    int write(std::span<const Words> paragraphs, int columnWidth, std::optional<QPoint> place = {})
    {
        int height = 0;
        for (const Words& words : paragraphs) {
            QFont font({chineseFamily, m_painter.font().family()});
            font.setPixelSize(words.size);
            font.setBold(words.isBold);
            QTextLayout layout(words.text, font, &m_writer);
            QTextOption option(words.alignment);
            option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
            option.setTextDirection(Qt::LeftToRight);
            layout.setTextOption(option);
            layout.beginLayout();
            for (QTextLine line; !words.text.isEmpty() && (line = layout.createLine()).isValid();
                 height += words.size * 29 / 20) {
                line.setLineWidth(columnWidth);
                line.setPosition(QPointF(0, height + (1.1 * words.size) - line.ascent()));
            }
            layout.endLayout();
            m_painter.setPen(QColor(words.colour));
            if (place)
                layout.draw(&m_painter, *place);
        }
        return height;
    }

    /// Turns the page unless there is that much room. Returns whether it did.
    bool need(int height)
    {
        if (m_top == 0 || m_top + height <= m_writer.height() - 80)
            return false;
        m_writer.newPage();
        m_top = 0;
        writeNumber();
        return true;
    }

    void add(std::initializer_list<Words> paragraphs)
    {
        need(write(paragraphs, width()));
        m_top += write(paragraphs, width(), QPoint(0, m_top)) + (spacing / 2);
    }

    /// It goes to the next page unless `following` fits below it.
    void addHeading(const QString& text, int following)
    {
        m_top += need(following + 200) ? 0 : 2 * spacing;
        add({{.text = text, .size = 58, .isBold = true}});
    }

    void addRule() { m_painter.fillRect(0, m_top, width(), 2, QColor(0xD5DAE2)); }

    void addPicture(const QImage& picture)
    {
        const QSize size = picture.size().scaled(width(), m_writer.height() / 2, Qt::KeepAspectRatio);
        need(size.height());
        m_painter.setRenderHint(QPainter::LosslessImageRendering);
        m_painter.drawImage(QRect(QPoint(0, m_top), size), picture);
        m_painter.setRenderHint(QPainter::LosslessImageRendering, false);
        m_top += size.height() + spacing;
    }

    void addRow(const QStringList& cells, const QStringList& headings)
    {
        const int figure = std::min(230, width() * 3 / 4 / static_cast<int>(cells.size() - 1));
        const int first = width() - (figure * static_cast<int>(cells.size() - 1));
        const auto run = [&](bool draws) {
            int height = 0;
            for (int column = 0; column < cells.size(); ++column) {
                const Words words{cells[column], &cells == &headings ? 28 : 32,
                                  &cells == &headings ? quietInk : Words().colour, false,
                                  column == 0 ? Qt::AlignLeft : Qt::AlignRight};
                const QPoint place(column == 0 ? 0 : first + ((column - 1) * figure) + 10, m_top + 10);
                height = std::max(
                    height,
                    write({&words, 1}, column == 0 ? first : figure - 10, draws ? std::optional(place) : std::nullopt));
            }
            return height + 20;
        };
        if (need(run(false)) && &cells != &headings)
            addRow(headings, headings);
        m_top += run(true);
        addRule();
    }

    void addEntry(const ClientReport::Entry& entry)
    {
        const QImage picture = QImage::fromData(entry.picture);
        const QSize size = picture.isNull() ? QSize(0, 0) : picture.size().scaled(600, 440, Qt::KeepAspectRatio);
        const int left = picture.isNull() ? 0 : 650;
        const std::array paragraphs{Words{.text = entry.heading, .size = 44, .isBold = true},
                                    Words{entry.facts, 34, quietInk}, Words{entry.reason, 38},
                                    Words{entry.note.simplified(), 38, 0x00855F},
                                    Words{entry.quotes.join(QStringLiteral("    ")), 34, quietInk}};
        const int height = std::max(size.height(), write(paragraphs, width() - left)) + (2 * spacing);
        need(height);
        addRule();
        if (!picture.isNull())
            m_painter.drawImage(QRect(QPoint(0, m_top + spacing), size), picture);
        write(paragraphs, width() - left, QPoint(left, m_top + spacing - 12));
        m_top += height;
    }

private:
    void writeNumber()
    {
        write({{Words{QString::number(++m_number), 30, quietInk, false, Qt::AlignRight}}}, width(),
              QPoint(0, m_writer.height() - 50));
    }

    QPdfWriter& m_writer;
    QPainter m_painter;
    int m_top = 0;
    int m_number = 0;
};

void layOut(const ClientReport& report, Pages pages)
{
    pages.add({{.text = report.title, .size = 84, .isBold = true}, {report.summary, 40, quietInk}});
    pages.addHeading(report.comparisonHeading, 0);
    for (const ClientReport::Table& table : report.tables) {
        if (&table != report.tables.data())
            pages.add({{QStringLiteral(" "), 20}});
        for (const QStringList& row : table)
            pages.addRow(row, table.front());
    }
    for (const ClientReport::Stream& stream : report.streams) {
        pages.addHeading(stream.name, 1100);
        pages.add({{stream.facts, 36, quietInk}});
        pages.addPicture(QImage::fromData(stream.timeline));
        for (const ClientReport::Entry& entry : stream.entries)
            pages.addEntry(entry);
    }
    pages.addHeading(report.methodHeading, 300);
    for (const QString& paragraph : report.method)
        pages.add({{paragraph, 34, quietInk}});
}

/// Qt names a glyph by the first character that has it: a radical for 口 or 高, and a tab for the space. Nobody could
/// search for those. The names keep their length, so that the file's offsets hold.
std::string madeSearchable(const QByteArray& pdf)
{
    const QRawFont font = QRawFont::fromFont(QFont(chineseFamily));
    const auto glyphOf = [&font](char16_t letter) { return font.glyphIndexesForString(QChar(letter)).value(0); };
    QHash<quint32, char16_t> ideographs;
    for (char16_t letter = 0x9FFF; letter >= 0x4E00; --letter)
        ideographs[glyphOf(letter)] = letter;
    ideographs.remove(0);

    std::string mended = pdf.toStdString();
    static const QRegularExpression name(QStringLiteral("(?:\\[| )<(0009|2[EF][0-9A-F]{2})>(?=[ 0-9A-F<>]*\\])"));
    for (qsizetype at = 0; (at = pdf.indexOf("beginbfrange\n", at + 1)) > 0;) {
        for (const QRegularExpressionMatch& found :
             name.globalMatch(QString::fromLatin1(pdf.mid(at, pdf.indexOf("endbfrange", at) - at)))) {
            const char16_t letter = found.captured(1).toUShort(nullptr, 16);
            const unsigned wanted = letter == u'\t' ? u' ' : ideographs.value(glyphOf(letter), letter);
            mended.replace(static_cast<std::size_t>(at + found.capturedStart(1)), 4, std::format("{:04X}", wanted));
        }
    }
    return mended;
}

} // namespace

std::string pdfOf(const ClientReport& report)
{
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setResolution(300);
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {18, 16, 18, 12}, QPageLayout::Millimeter});
    writer.setTitle(report.title);
    writer.setCreator(QStringLiteral("Uproar"));
    layOut(report, Pages(writer));
    return madeSearchable(bytes.data());
}

} // namespace uproar
