#include "workflow/backbone_weights.h"

#include "weights/checkpoint.h"
#include "weights/class_names.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace uproar {

using Kind = Backbone::Kind;

Result<LoadedBackbone> readBackbone(const std::string& path, std::optional<Kind> kind, const Job& job,
                                    const std::string& shownName)
{
    const std::string& name = shownName.empty() ? path : shownName;
    job.report(message("Reading the weights"), 0);
    UPROAR_TRY(checkpoint, Checkpoint::open(path, name));
    const auto prefixFor = [&](Kind one) { return checkpoint.prefixOf(telltaleOf(architectureOf(one))); };
    const auto titleOf = [](Kind one) { return Backbone::kindTitles[std::to_underlying(one)]; };
    const Kind found = prefixFor(Kind::x3d) ? Kind::x3d : Kind::i3d;
    if (!prefixFor(found))
        return failure(R"(%1 is not PyTorchVideo's X3D-S or I3D: it has neither the tensor "%2" nor "%3")", name,
                       telltaleOf(Architecture::x3d), telltaleOf(Architecture::i3d));
    if (kind && *kind != found)
        return failure("%1 holds weights for %2, not for %3", name, titleOf(found), titleOf(*kind));

    QCryptographicHash hash(QCryptographicHash::Blake2b_256);
    std::optional<Error> unread;
    const TensorSource source = [&, prefix = *prefixFor(found)](const std::string& key, const TensorShape& shape) {
        Result<std::vector<float>> values = job.isCancelled() ? cancelled() : checkpoint.read(prefix + key, shape);
        if (values)
            hash.addData(std::as_bytes(std::span(*values)));
        else
            unread = values.error();
        return values;
    };
    Result<VideoNet> net = loadVideoNet(architectureOf(found), source);
    if (!net)
        return unread ? std::unexpected(*unread) : failure("%1: %2", name, net.error().message);
    return LoadedBackbone{{found, hash.result().toHex().toStdString(), path}, std::move(*net)};
}

Result<VideoNet> netOf(const Backbone& backbone, const Job& job)
{
    UPROAR_CHECK(backbone.checkAtHand());
    Result<LoadedBackbone> loaded = readBackbone(backbone.file, backbone.kind, job);
    if (job.isCancelled())
        return cancelled();
    if (loaded && loaded->backbone.hash == backbone.hash)
        return std::move(loaded->net);
    const QString file = QString::fromStdString(backbone.file);
    if (backbone.file == Backbone::withId(backbone.id())->file) {
        QFile::remove(file + QStringLiteral("-damaged"));
        QFile::rename(file, file + QStringLiteral("-damaged"));
    }
    return failure("The file of the weights %1 is damaged (%2). Download or choose them again", backbone.title(),
                   loaded ? message("it holds other ones") : loaded.error().message);
}

std::string classNamesBeside(const std::string& weightsFile)
{
    return QFileInfo(QString::fromStdString(weightsFile)).path().toStdString() + '/' + std::string(classNamesFile);
}

Result<std::vector<std::string>> classNamesOf(const Backbone& backbone)
{
    if (backbone.kind == Kind::motion)
        return {};
    for (const std::string& path : {classNamesBeside(backbone.file), classNamesBeside(backboneFolder() + '/')}) {
        if (QFileInfo::exists(QString::fromStdString(path)))
            return readClassNames(path, classCount);
    }
    return {};
}

} // namespace uproar
