#include "workflow/side_lanes.h"

#include "media/sound_reader.h"
#include "text/sentiment.h"
#include "workflow/sources.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cmath>
#include <numeric>

namespace uproar {
namespace {

constexpr const char* hiddenLanesSetting = "hidden lanes";
constexpr std::array hiddenLaneKinds{std::pair(u"tables", &HiddenLanes::tables),
                                     std::pair(u"terms", &HiddenLanes::terms)};

} // namespace

Lane sentimentOf(const Chat& chat, int seconds, const Job& job)
{
    Curve sums(static_cast<std::size_t>(seconds));
    for (const Comment& comment : commentsIn(chat.comments, {{}, std::chrono::seconds(seconds)})) {
        if (!job.isCancelled())
            sums[secondOf(comment.time)] += polarity(tokenise(comment.text));
    }
    Lane lane{message("Sentiment").shown(), Lane::Style::twoSided, blurred(sums, 5)};
    const Curve counts = blurred(commentsPerSecond(chat.comments, seconds), 5);
    for (int second = 0; second < seconds; ++second)
        lane.values[second] /= counts[second] + 0.3F;
    return lane;
}

Result<Lane> loudnessOf(const SourceFile& video, const Cache& cache, const Job& job)
{
    constexpr int rate = 8000;
    constexpr float range = 60; // dB
    const std::string key = "loudness-1|" + video.fingerprint;
    std::optional<std::string> levels = cache.read(key); // a byte a second, in steps of half a dB
    if (!levels) {
        UPROAR_TRY(path, playablePath(video, cache, job));
        UPROAR_TRY(sound, SoundReader::open(path, {}, rate, 1));
        levels.emplace();
        for (std::vector<float> samples(rate); sound.hasSound() && std::ssize(*levels) < secondsIn(video.end);) {
            sound.read(samples, job);
            if (job.isCancelled())
                return cancelled();
            const float power = std::transform_reduce(samples.begin(), samples.end(), samples.begin(), 0.0F) / rate;
            levels->push_back(
                static_cast<char>(2 * std::fmin(range, std::fmax(0.0F, range + (10 * std::log10(power))))));
        }
        std::ignore = cache.write(key, *levels); // it is then measured again
    }
    Lane lane{message("Loudness").shown(), Lane::Style::level};
    for (const char level : *levels)
        lane.values.push_back(static_cast<float>(level) / (2 * range));
    return lane;
}

Lane laneOf(const Series& series, int seconds)
{
    Lane lane{series.name, Lane::Style::sums, Curve(static_cast<std::size_t>(seconds))};
    for (const auto& [second, sum] : series.sums) {
        if (second >= 0 && second < seconds)
            lane.values[second] = static_cast<float>(sum);
    }
    return lane;
}

Result<HiddenLanes> readHiddenLanes(const Project& project)
{
    UPROAR_TRY(setting, project.setting(hiddenLanesSetting));
    const QJsonDocument json = QJsonDocument::fromJson(QByteArray::fromStdString(setting));
    HiddenLanes hidden;
    for (const auto& [key, names] : hiddenLaneKinds) {
        for (const QJsonValue name : json[QStringView(key)].toArray())
            (hidden.*names).insert(name.toString().toStdString());
    }
    return hidden;
}

Result<> saveHiddenLanes(Project& project, const HiddenLanes& hidden)
{
    QJsonObject json;
    for (const auto& [key, names] : hiddenLaneKinds) {
        QJsonArray list;
        for (const std::string& name : hidden.*names)
            list.append(QString::fromStdString(name));
        json[QStringView(key)] = list;
    }
    return project.setSetting(hiddenLanesSetting, QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString());
}

} // namespace uproar
