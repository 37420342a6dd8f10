// Getting weights into the user's folder, from a file or from their makers.

#include "store/place.h"
#include "weights/checkpoint.h"
#include "weights/class_names.h"
#include "workflow/backbone_weights.h"
#include "workflow/download.h"

#include <QDir>
#include <QLockFile>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

QString inFolder(std::string_view name)
{
    return QString::fromStdString(backboneFolder()) + u'/' + QString::fromUtf8(name);
}

QString partialOf(Backbone::Kind kind)
{
    return inFolder(Backbone::kindNames[std::to_underlying(kind)]) + u".partial"_s;
}

/// A mirror has the files side by side.
QUrl addressOf(const QString& folder, const QString& file)
{
    QString mirror = qEnvironmentVariable("UPROAR_MIRROR");
    if (mirror.endsWith(u'/'))
        mirror.chop(1);
    return QUrl((mirror.isEmpty() ? u"https://dl.fbaipublicfiles.com/"_s + folder : mirror) + u'/' + file);
}

Result<> copyIn(const std::string& from, const std::string& to)
{
    QDir().mkpath(inFolder({}));
    return copyWhole(QString::fromStdString(from), QString::fromStdString(to));
}

Result<> installClassNames(const std::string& path)
{
    UPROAR_CHECK(readClassNames(path, classCount));
    return copyIn(path, inFolder(classNamesFile).toStdString());
}

} // namespace

Result<Backbone> installBackbone(const std::string& path, const Job& job)
{
    UPROAR_TRY(loaded, readBackbone(path, std::nullopt, job));
    std::ignore = installClassNames(classNamesBeside(path)); // `backboneCaveats` says if there are none
    Backbone installed = *Backbone::withId(loaded.backbone.id());
    UPROAR_CHECK(copyIn(path, installed.file));
    return installed;
}

Result<Backbone> downloadBackbone(Backbone::Kind kind, const Job& job)
{
    const QUrl address = addressOf(u"pytorchvideo/model_zoo/kinetics"_s,
                                   kind == Backbone::Kind::x3d ? u"X3D_S.pyth"_s : u"I3D_8x8_R50.pyth"_s);
    if (!address.isValid() || (address.scheme() != u"https" && address.scheme() != u"http"))
        return failure("UPROAR_MIRROR must be an address that begins with https:// or http://");
    QDir().mkpath(inFolder({}));
    QLockFile lock(inFolder("download.lock"));
    lock.setStaleLockTime(0); // only that of a process which has ended is stale
    if (!lock.tryLock())
        return failure(lock.error() == QLockFile::LockFailedError ? "Another Uproar is downloading into %1"
                                                                  : "Could not write to %1",
                       backboneFolder());

    const QString partial = partialOf(kind);
    UPROAR_CHECK(download(address, partial, Checkpoint::largestFile, job));
    const Result<Backbone> installed
        = readBackbone(partial.toStdString(), kind, job.part(1, 1),
                       address.toDisplayString(QUrl::RemoveUserInfo).toStdString())
              .transform([](const LoadedBackbone& loaded) { return *Backbone::withId(loaded.backbone.id()); });
    if (installed)
        UPROAR_CHECK(copyIn(partial.toStdString(), installed->file));
    if (installed || !installed.error().cancelled)
        discardDownload(partial);
    UPROAR_CHECK(installed);

    const QString names = inFolder("names.partial");
    std::ignore = download(addressOf(u"pyslowfast/dataset/class_names"_s, QString::fromUtf8(classNamesFile)), names,
                           1 << 20, job)
                      .and_then([&] { return installClassNames(names.toStdString()); });
    discardDownload(names);
    return job.isCancelled() ? cancelled() : installed;
}

std::int64_t downloadedBytes(Backbone::Kind kind)
{
    return QFileInfo(partialOf(kind)).size();
}

} // namespace uproar
