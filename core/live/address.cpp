#include "live/address.h"

#include <QRegularExpression>
#include <QUrl>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace uproar {

bool Address::isMeant(const std::string& text)
{
    static const QRegularExpression scheme(uR"(^\s*[a-zA-Z][\w+.:-]+://)"_s);
    return QString::fromStdString(text).contains(scheme);
}

Result<Address> Address::parse(const std::string& text)
{
    constexpr qsizetype longest = 4000; // FFmpeg's limit
    const QString whole = QString::fromStdString(text).trimmed();
    const QString scheme = whole.section(u"://"_s, 0, 0).toLower();
    if (!u"http https rtmp rtmps srt"_s.split(u' ').contains(scheme))
        return failure("A stream's address starts with http, https, rtmp, rtmps or srt. For a file, give its path");
    const QString host = QUrl(whole).host();
    const bool isOneLine
        = std::ranges::none_of(whole, [](QChar unit) { return unit.category() == QChar::Other_Control; });
    if (host.isEmpty() || !isOneLine || whole.size() > longest)
        return failure("The stream's address is not valid: it must name a host, on one line of at most %1 characters",
                       longest);
    Address address;
    // After a space, FFmpeg would read options for RTMP.
    address.m_secret = (scheme + whole.sliced(scheme.size()).replace(u' ', u"%20"_s)).toStdString();
    address.m_host = host.toStdString();
    return address;
}

bool Address::mayBePage() const
{
    static const QRegularExpression stream(uR"(\.(m3u8?|flv|ts|mp4|mkv)$)"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    return m_secret.starts_with("http") && !QUrl(QString::fromStdString(m_secret)).path().contains(stream);
}

std::string Address::scrubbed(const std::string& text) const
{
    static const QRegularExpression address(uR"(\w+://\S+|\S*\?\S+)"_s);
    static const QRegularExpression between(uR"([/?&=#:@;,.])"_s);
    const QString hidden = u"…"_s;
    QString clean = QString::fromStdString(text).replace(address, hidden);
    const QString own = QString::fromStdString(m_secret).section(u"://"_s, 1).remove(QString::fromStdString(m_host));
    // Short and plain words, such as "live", are more likely to be the program's own.
    static const QRegularExpression plain(u"^(.{0,3}|[a-z]{0,5})$"_s);
    for (const QString& piece : own.split(between) + QUrl::fromPercentEncoding(own.toUtf8()).split(between)) {
        if (!piece.contains(plain))
            clean.replace(piece, hidden);
    }
    return clean.left(300).toStdString();
}

} // namespace uproar
