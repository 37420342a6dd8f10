#include "detect/motion.h"
#include "exchange/bag_files.h"
#include "media/frame_sampler.h"
#include "media/video_file.h"
#include "neural/c3d.h"
#include "weights/checkpoint.h"
#include "workflow/backbone_weights.h"
#include "workflow/bags.h"
#include "workflow/cbor.h"
#include "workflow/outputs.h"
#include "workflow/pairing.h"
#include "workflow/sources.h"
#include "workflow/watching.h"

#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

/// Turns a video into rows of features of the length 1.
struct BagMaker {
    std::string id;
    int features = actionSize;
    std::function<Result<Matrix>(const SourceFile&, const Job&, std::vector<Message>& warnings)> rowsOf;
};

/// A row for each 16 frames at 30 a second. As in the original, the picture is brought to 171 x 128, and its middle is
/// taken.
Result<Matrix> c3dRowsOf(const C3d& net, const SourceFile& video, const Job& job)
{
    Sampling sampling{C3d::side,          C3d::side, fromSeconds(C3d::frames / 30.0),
                      {{}, video.end},    {},        Sampling::Look::colour,
                      {173, 63, 828, 938}};
    for (int frame = 0; frame < C3d::frames; ++frame)
        sampling.offsets.push_back(fromSeconds((frame + 0.5) / 30));
    Matrix rows(0, C3d::featureSize);
    std::vector<std::uint8_t> clip;
    Result<> state;
    UPROAR_CHECK(sampleFrames({video.path, video.parts}, sampling, job, [&](std::span<const std::uint8_t> picture) {
        clip.append_range(picture);
        if (clip.size() < C3d::frames * picture.size())
            return;
        state = state.and_then([&] { return net.featuresOf(clip); }).transform([&](const std::vector<float>& row) {
            rows.append(row);
        });
        clip.clear();
        job.report({}, toSeconds(rows.rows() * sampling.period) / toSeconds(video.end));
    }));
    UPROAR_CHECK(state);
    return rows;
}

Result<BagMaker> c3dMaker(const std::string& weights)
{
    if (weights.empty())
        return failure("C3D needs --weights, with a checkpoint such as MMAction2's for Sports-1M");
    UPROAR_TRY(checkpoint, Checkpoint::open(weights));
    const std::optional<std::string> prefix = checkpoint.prefixOf(C3d::telltale);
    if (!prefix)
        return failure("%1 is not MMAction2's C3D: it has no tensor \"%2\"", weights, C3d::telltale);
    UPROAR_TRY(net, C3d::load([&](const std::string& key, const TensorShape& shape) {
                   return checkpoint.read(*prefix + key, shape);
               }));
    UPROAR_TRY(fingerprint, videoFingerprint(weights));
    return BagMaker{
        "c3d|" + fingerprint, C3d::featureSize,
        [net](const SourceFile& video, const Job& job, std::vector<Message>&) { return c3dRowsOf(net, video, job); }};
}

Result<BagMaker> makerFor(const BagRequest& request, const Job& job)
{
    if (request.isC3d)
        return c3dMaker(request.weights);
    UPROAR_TRY(backbone,
               request.weights.empty()
                   ? newestBackbone(request.backbone.value_or(Backbone::Kind::motion))
                   : readBackbone(request.weights, request.backbone, job).transform([](const LoadedBackbone& loaded) {
                         return loaded.backbone;
                     }));
    return BagMaker{
        backbone.id(), actionSize,
        [backbone](const SourceFile& video, const Job& step, std::vector<Message>& warnings) -> Result<Matrix> {
            Matrix all(0, actionSize);
            UPROAR_CHECK(watch({video, backbone}, 0, step, warnings, [&](const Matrix& rows) {
                all.append(rows.values());
                step.report({}, all.rows() / toSeconds(video.end));
                return Result<>();
            }));
            std::ranges::transform(all.values(), all.values().begin(), [](float chance) { return std::sqrt(chance); });
            return all;
        }};
}

/// Each with its path. Without an index, the words "normal" and "test" in that tell the label and the split, as in
/// UCF-Crime.
Result<std::vector<std::pair<BagEntry, std::string>>> videosOf(const BagRequest& request)
{
    const QDir folder(QString::fromStdString(request.folder));
    if (request.folder.empty() || !folder.exists())
        return failure("%1 is no folder", request.folder);
    UPROAR_TRY(files, filesAmong({request.folder}));
    std::map<QString, std::string> paths; // by their part below the folder
    for (const std::string& file : files) {
        if (hasVideoEnding(file))
            paths[folder.relativeFilePath(QFileInfo(QString::fromStdString(file)).absoluteFilePath())] = file;
    }
    std::vector<std::pair<BagEntry, std::string>> videos;
    if (request.index.empty()) {
        static const QRegularExpression normal(
            u"(?<![A-Za-z])(?<!(?i:no[nt])[-_ ])([Nn]ormal|NORMAL(?![A-Z]))(?![a-z])"_s);
        static const QRegularExpression test(u"(?<![A-Za-z])([Tt]est(ing)?|TEST(ING)?(?![A-Z]))(?![a-z])"_s);
        for (const auto& [name, path] : paths)
            videos.emplace_back(BagEntry{name.toStdString(), name.contains(test), !name.contains(normal)}, path);
        return videos;
    }
    UPROAR_TRY(entries, readBagIndex(request.index));
    for (const BagEntry& entry : entries) {
        const QString ending = u'/' + QDir::fromNativeSeparators(QString::fromStdString(entry.video));
        auto matches = paths
            | std::views::filter([&](const auto& known) { return QString(u'/' + known.first).endsWith(ending); });
        if (const auto count = std::ranges::distance(matches); count != 1 && !paths.contains(ending.sliced(1)))
            return failure(count == 0 ? "%1 has no video \"%2\"" : "%1 has several videos \"%2\". Give its folder too",
                           request.folder, excerpt(entry.video));
        videos.emplace_back(entry, paths.contains(ending.sliced(1)) ? paths[ending.sliced(1)] : matches.front().second);
    }
    return videos;
}

/// Gives the key of its bag in the cache, and fills in its frames.
Result<std::string> addBag(BagEntry& entry, const std::string& path, const BagMaker& maker, const Cache& cache,
                           const Job& job, std::vector<Message>& warnings)
{
    UPROAR_TRY(video, examineVideo(path, job, warnings));
    if (entry.frames == 0)
        entry.frames
            = static_cast<int>(std::lround(toSeconds(video.end) * probeVideo(path).value_or(VideoInfo()).frameRate));
    std::string key = maker.id + '|' + video.fingerprint;
    if (cache.read(key))
        return key;
    UPROAR_TRY(rows, maker.rowsOf(video, job, warnings));
    if (rows.rows() == 0)
        return failure("%1 is too short for a bag", path);
    UPROAR_CHECK(cache.write(key, QByteArrayView(packed(bagOf(rows).values()))));
    return key;
}

Result<> writeBags(const std::string& path, std::span<const std::string> keys, int features, const Cache& cache)
{
    QFile file(QString::fromStdString(path));
    const auto write = [&](const std::optional<std::string>& bytes) {
        return bytes && file.write(bytes->data(), std::ssize(*bytes)) == std::ssize(*bytes);
    };
    if (file.open(QIODevice::WriteOnly) && write(bagFileHeadOf(keys.size(), features))
        && std::ranges::all_of(keys, [&](const std::string& key) { return write(cache.read(key)); }) && file.flush())
        return {};
    return failure("Could not save the bags: %1", file.errorString().toStdString());
}

} // namespace

Result<MadeBags> makeBags(const BagRequest& request, const Job& job)
{
    MadeBags made;
    UPROAR_TRY(videos, videosOf(request));
    UPROAR_TRY(maker, makerFor(request, job));
    if (videos.empty())
        return failure("%1 has no video", request.folder);
    const Outputs outputs(request.overwrites);
    UPROAR_TRY(files, outputs.inFolder(request.output, std::array<std::string, 2>{"features.npy", "index.csv"}));
    const std::string unfinished = request.output + "/unfinished-bags";
    const Cache cache(unfinished);

    std::vector<BagEntry> entries;
    std::vector<std::string> keys;
    std::map<std::string, std::string> names; // by key
    for (std::size_t place = 0; auto& [entry, path] : videos) {
        const Result<std::string> key
            = addBag(entry, path, maker, cache, job.stepOf(message("Watching %1", entry.video), place++, videos.size()),
                     made.warnings);
        if (!key && (job.isCancelled() || !request.index.empty()))
            return std::unexpected(key.error());
        if (!key) {
            made.warnings.push_back(key.error().message);
            continue;
        }
        if (const auto [first, isNew] = names.try_emplace(*key, entry.video); !isNew)
            made.warnings.push_back(message("%1 and %2 are the same video", first->second, entry.video));
        keys.push_back(*key);
        entries.push_back(entry);
        made.anomalous += entry.isAnomalous == true ? 1 : 0;
        made.test += entry.isTest ? 1 : 0;
    }
    if (keys.empty())
        return std::unexpected(Error{made.warnings.back()});
    UPROAR_CHECK(outputs.make(
        files[0], [&](const std::string& partial) { return writeBags(partial, keys, maker.features, cache); }));
    UPROAR_CHECK(outputs.write(files[1], bagIndexOf(entries)));
    cache.trim(0, std::chrono::seconds(-1));
    QDir().rmdir(QString::fromStdString(unfinished));
    made.bags = static_cast<int>(keys.size());
    made.features = maker.features;
    made.files = files;
    if (made.anomalous == made.bags && request.index.empty())
        made.warnings.push_back(
            message("No path has the word \"normal\", so every bag counts as anomalous. Correct that in %1", files[1]));
    return made;
}

} // namespace uproar
