#include "exchange/client_report.h"

#include <QFile>

using namespace Qt::StringLiterals;

static void loadReportStyle() // NOLINT(misc-use-anonymous-namespace): the macro works in no namespace
{
    Q_INIT_RESOURCE(report);
}

namespace uproar {
namespace {

/// The one way for text into the page. Nothing for none.
QString element(const QString& name, const QString& text, const QString& attributes = {})
{
    return text.isEmpty() && name != u"td" ? QString()
                                           : u"<%1%2>%3</%1>\n"_s.arg(name, attributes, text.toHtmlEscaped());
}

QString imageElement(const QByteArray& bytes, const QString& type, const QString& description,
                     const QString& attributes = {})
{
    return bytes.isEmpty() ? QString()
                           : u"<img%1 alt=\"%2\" src=\"data:image/%3;base64,%4\">\n"_s.arg(
                                 attributes, description.toHtmlEscaped(), type, QString::fromLatin1(bytes.toBase64()));
}

QString tableElement(const ClientReport::Table& table)
{
    QString rows;
    for (qsizetype row = 0; row < table.size(); ++row) {
        const QStringList& cells = table[row];
        rows += u"<tr>"_s
            + (row == 0 ? element(u"th"_s, cells.front())
                        : u"<td>"_s + element(u"a"_s, cells.front(), u" href=#stream%1"_s.arg(row)));
        for (const QString& cell : cells.sliced(1))
            rows += element(row == 0 ? u"th"_s : u"td"_s, cell);
    }
    return u"<div class=table><table>\n"_s + rows + u"</table></div>\n"_s;
}

} // namespace

std::string htmlOf(const ClientReport& report)
{
    loadReportStyle();
    QFile style(u":/report.css"_s);
    const QString quiet = u" class=quiet"_s;
    QString page = u"<!DOCTYPE html>\n<html lang="_s + report.language
        + u">\n<meta charset=utf-8>\n"
          "<meta name=viewport content='width=device-width'>\n<meta http-equiv=Content-Security-Policy "
          "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"_s
        + element(u"title"_s, report.title) + u"<style>\n"_s
        + QString::fromUtf8(style.open(QIODevice::ReadOnly) ? style.readAll() : QByteArray()) + u"</style>\n"_s
        + element(u"h1"_s, report.title) + element(u"p"_s, report.summary, quiet)
        + element(u"h2"_s, report.comparisonHeading);
    for (const ClientReport::Table& table : report.tables)
        page += tableElement(table);

    for (int number = 0; const ClientReport::Stream& stream : report.streams) {
        page += element(u"h2"_s, stream.name, u" id=stream%1"_s.arg(++number)) + element(u"p"_s, stream.facts, quiet)
            + imageElement(stream.timeline, u"png"_s, stream.name, u" class=timeline"_s);
        for (const ClientReport::Entry& entry : stream.entries) {
            page += u"<article>"_s + imageElement(entry.picture, u"jpeg"_s, entry.heading) + u"<div>"_s
                + element(u"h3"_s, entry.heading) + element(u"p"_s, entry.facts, quiet) + element(u"p"_s, entry.reason)
                + element(u"p"_s, entry.note, u" class=note"_s) + u"<ul>"_s;
            for (const QString& quote : entry.quotes)
                page += element(u"li"_s, quote);
            page += u"</ul></div></article>\n"_s;
        }
    }
    page += element(u"h2"_s, report.methodHeading);
    for (const QString& paragraph : report.method)
        page += element(u"p"_s, paragraph, quiet);
    return (page + u"</html>\n"_s).toStdString();
}

} // namespace uproar
