#include "store/cache.h"

#include "store/place.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>
#include <QTimeZone>
#include <QtEndian>

#include <ranges>

namespace uproar {
namespace {

constexpr qsizetype digestBytes = 16;

QByteArray digestOf(QByteArrayView bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).first(digestBytes);
}

std::string makeChatTag(std::string_view fingerprint)
{
    return "-chat" + digestOf(fingerprint).first(8).toHex().toStdString();
}

/// Returns the digest of `key`, followed by tags for its chat and its kind.
std::string makeFileName(std::string_view key)
{
    std::string name = digestOf(key).toHex().toStdString();
    for (const auto field : std::views::split(key, '|')) {
        if (std::string_view(field).starts_with("chat:"))
            name += makeChatTag(std::string_view(field));
    }
    return name + (key.starts_with("remuxed-") ? "-video" : key.starts_with("analysis-") ? "-scores" : "");
}

/// Includes what a crash has left half written, which has a dot in its name.
QFileInfoList listEntries(const std::string& directory)
{
    return QDir(QString::fromStdString(directory))
        .entryInfoList({QString(2 * digestBytes, u'?') + u'*'}, QDir::Files | QDir::NoSymLinks, QDir::NoSort);
}

/// Lower ranks are evicted first.
int getEvictionRank(const QFileInfo& entry)
{
    const QString name = entry.fileName();
    return name.contains(u'.') || name.endsWith(u"-video") ? 0 : name.endsWith(u"-scores") ? 2 : 1;
}

/// A search index starts with its comment count n, and its nth following number is the length of its text. An analysis
/// has its digest and then curves, each after its length; the third, RE_IA, is never empty.
bool isUntaggedChatEntry(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return false;
    const auto readCount = [&](qint64 offset) -> qint64 {
        const QByteArray bytes = offset < file.size() && file.seek(offset) ? file.read(4) : QByteArray();
        return bytes.size() == 4 ? qFromUnaligned<quint32>(bytes.constData()) : file.size();
    };
    const qint64 commentCount = readCount(0);
    if (4 + (8 * commentCount) + readCount(4 * commentCount) == file.size())
        return true;
    qint64 offset = digestBytes;
    for (int curve = 0; curve < 2; ++curve)
        offset += 8 + (4 * readCount(offset));
    return readCount(offset) > 0 && offset + 8 + (4 * readCount(offset)) < file.size();
}

} // namespace

Cache::Cache(std::string folder)
    : m_folder(std::move(folder))
{
}

Cache Cache::ofProject(const std::string& projectPath)
{
    return Cache(projectPath + "-cache");
}

std::string Cache::placeOf(std::string_view key) const
{
    return m_folder + '/' + makeFileName(key);
}

std::string Cache::pathOf(std::string_view key) const
{
    QDir().mkpath(QString::fromStdString(m_folder));
    return placeOf(key);
}

bool Cache::contains(std::string_view key) const
{
    return QFile::exists(QString::fromStdString(placeOf(key)));
}

bool Cache::rename(std::string_view key, std::string_view newKey) const
{
    return QFile::rename(QString::fromStdString(placeOf(key)), QString::fromStdString(placeOf(newKey)));
}

std::optional<std::string> Cache::read(std::string_view key) const
{
    QFile file(QString::fromStdString(placeOf(key)));
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
    const QByteArray digest = file.read(digestBytes);
    const QByteArray bytes = file.readAll();
    return digest == digestOf(bytes) ? std::optional(bytes.toStdString()) : std::nullopt;
}

Result<> Cache::write(std::string_view key, std::string_view bytes) const
{
    QSaveFile file(QString::fromStdString(pathOf(key)));
    if (file.open(QIODevice::WriteOnly)) {
        file.write(digestOf(bytes));
        file.write(bytes.data(), static_cast<qint64>(bytes.size()));
        if (file.commit())
            return {};
    }
    return failure("Could not write to the cache %1: %2", m_folder, file.errorString().toStdString());
}

void Cache::touch(std::string_view key) const
{
    if (QFile file(QString::fromStdString(placeOf(key))); file.open(QIODevice::ReadOnly))
        file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
}

std::int64_t Cache::trim(std::int64_t limit, std::chrono::seconds grace) const
{
    QFileInfoList entries = listEntries(m_folder);
    std::int64_t size = 0;
    for (const QFileInfo& entry : std::as_const(entries))
        size += entry.size();
    if (size <= limit)
        return size;
    std::ranges::sort(entries, {}, [](const QFileInfo& entry) {
        return std::pair(getEvictionRank(entry), entry.lastModified(QTimeZone::UTC));
    });
    const QDateTime recently = QDateTime::currentDateTimeUtc() - grace;
    for (const QFileInfo& entry : std::as_const(entries)) {
        if (size > limit && entry.lastModified(QTimeZone::UTC) <= recently && QFile::remove(entry.filePath()))
            size -= entry.size();
    }
    return size;
}

void Cache::removeEntriesOfChats(std::span<const std::string> fingerprints) const
{
    if (fingerprints.empty())
        return;
    QSet<QString> tags;
    for (const std::string& fingerprint : fingerprints)
        tags.insert(QString::fromStdString(makeChatTag(fingerprint)));
    const qsizetype tagLength = tags.cbegin()->size();
    for (const QFileInfo& entry : listEntries(m_folder)) {
        if (tags.contains(entry.fileName().mid(2 * digestBytes, tagLength)))
            QFile::remove(entry.filePath());
    }
}

void Cache::removeUntaggedChatEntries() const
{
    for (const QFileInfo& entry : listEntries(m_folder)) {
        if (entry.fileName().size() == 2 * digestBytes && isUntaggedChatEntry(entry.filePath()))
            QFile::remove(entry.filePath());
    }
}

Result<> Cache::takeIn(const Cache& other, const Job& job) const
{
    const QDir here(QString::fromStdString(m_folder));
    QFileInfoList entries = listEntries(other.m_folder);
    entries.removeIf([](const QFileInfo& entry) { return entry.fileName().contains(u'.'); });
    double done = 0;
    for (const QFileInfo& entry : std::as_const(entries)) {
        job.report(message("Copying analyses"), done++ / static_cast<double>(entries.size()));
        if (job.isCancelled())
            return cancelled();
        if (!here.exists(entry.fileName()) && here.mkpath(here.absolutePath()))
            UPROAR_CHECK(copyWhole(entry.filePath(), here.filePath(entry.fileName())));
    }
    return {};
}

} // namespace uproar
