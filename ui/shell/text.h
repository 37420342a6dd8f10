#pragma once

#include "base/moment.h"
#include "base/quote.h"

#include <QCoreApplication>

namespace uproar {

[[nodiscard]] inline QString qText(std::string_view utf8)
{
    return QString::fromUtf8(utf8);
}

/// In the user's language.
[[nodiscard]] inline QString qText(const Message& message)
{
    return qText(message.shown());
}

[[nodiscard]] inline QString qText(MediaTime time, Precision precision = Precision::seconds)
{
    return qText(clockText(time, precision));
}

/// With the language's full stop.
[[nodiscard]] inline QString asSentence(const QString& text)
{
    return qText(message("%1.", text.toStdString()));
}

/// "pog ×12   lol ×3"
[[nodiscard]] inline QString lineOf(std::span<const Quote> quotes)
{
    QStringList parts;
    for (const Quote& quote : quotes)
        parts << qText(excerpt(quote.text)).simplified()
                + (quote.count > 1 ? QStringLiteral(" ×%1").arg(quote.count) : QString());
    return parts.join(u"   ");
}

/// Tool tips take anything that looks like HTML for HTML.
[[nodiscard]] inline QString plainToolTip(const QString& text)
{
    return QStringLiteral("<p style='white-space:pre-wrap'>%1</p>").arg(text.toHtmlEscaped());
}

[[nodiscard]] inline QStringList qTexts(const std::vector<std::string>& texts)
{
    QStringList list;
    for (const std::string& text : texts)
        list << qText(text);
    return list;
}

[[nodiscard]] inline std::vector<std::string> stdTexts(const QStringList& list)
{
    std::vector<std::string> texts;
    for (const QString& text : list)
        texts.push_back(text.toStdString());
    return texts;
}

/// Rounded down, so that 100 means all.
[[nodiscard]] inline int percentOf(MediaTime part, MediaTime whole)
{
    return whole > MediaTime{} ? static_cast<int>(100 * part / whole) : 0;
}

} // namespace uproar
