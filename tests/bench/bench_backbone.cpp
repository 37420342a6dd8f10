// bench_backbone COMMAND WEIGHTS [ARGUMENTS]: what the benchmarks and tests/app/test_backbones.py cannot ask of the
// program itself. Each command prints one JSON object.

#include "detect/clips.h"
#include "detect/normal.h"
#include "detect/stream.h"
#include "media/frame_sampler.h"
#include "neural/engine.h"
#include "neural/net_runner.h"
#include "tests/support/support.h"
#include "workflow/backbone_weights.h"
#include "workflow/sources.h"
#include "workflow/watching.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QThread>

#include <iostream>
#include <numeric>

using namespace uproar;

namespace {

QJsonArray arrayOf(std::span<const float> values)
{
    QJsonArray array;
    std::ranges::copy(values, std::back_inserter(array));
    return array;
}

double processorSeconds(const std::function<void()>& work, clockid_t clock = CLOCK_PROCESS_CPUTIME_ID)
{
    const auto now = [clock] {
        timespec time{};
        clock_gettime(clock, &time);
        return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
    };
    const double start = now();
    work();
    return now() - start;
}

struct Subject {
    Backbone backbone;
    VideoNet net;
    Architecture architecture = architectureOf(backbone.kind);

    /// `path` holds one normalised clip as PyTorch lays it out.
    [[nodiscard]] QJsonObject logits(const std::string& path) const
    {
        const QByteArray bytes = contentsOf(path);
        const Extent clip = net.values.front();
        std::vector<float> input(clip.size());
        for (int at = 0; at < clip.size(); ++at)
            std::memcpy(&input[at], bytes.data() + (sizeof(float) * ((at % 3 * clip.positions()) + (at / 3))),
                        sizeof(float));
        std::vector<float> logits(classCount);
        processorEngine(net, Precision16::off, 2)->run(input, logits);
        return {{u"logits"_s, arrayOf(logits)}};
    }

    [[nodiscard]] QJsonObject features(const std::string& path) const
    {
        QJsonArray rows;
        std::vector<Message> warnings;
        must(watch({must(examineVideo(path, {}, warnings)), backbone}, 0, {}, warnings, [&](const Matrix& more) {
            for (int row = 0; row < more.rows(); ++row)
                rows.append(arrayOf(more.row(row)));
            return Result<>();
        }));
        return {{u"features"_s, rows}};
    }

    [[nodiscard]] NetRunner runner(const Compute& compute) const { return must(NetRunner::start(net, compute)); }

    static Matrix run(NetRunner& runner, const std::vector<NetRunner::Clip>& clips)
    {
        for (const NetRunner::Clip& clip : clips)
            runner.submit(clip);
        Matrix rows = must(runner.takeAll());
        if (runner.warning())
            qFatal("%s", runner.warning()->text().c_str());
        return rows;
    }

    [[nodiscard]] QJsonObject speed(int lanes) const
    {
        Compute compute = preferredCompute();
        compute.lanes = lanes;
        NetRunner started = runner(compute);
        const int clips = compute.device.empty() ? 2 * QThread::idealThreadCount() : 128;
        const std::vector input(clips, NetRunner::Clip(net.values.front().size(), 200));
        Curve times;
        for (int round = 0; round < 6; ++round) {
            const auto start = std::chrono::steady_clock::now();
            run(started, input);
            times.push_back(std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count()
                            / static_cast<float>(clips));
        }
        return {{u"ms_per_segment"_s, quantile(std::span(times).subspan(1), 0.5)},
                {u"reduced"_s, compute.reduced == Precision16::on},
                {u"device"_s, QString::fromStdString(compute.device)}};
    }

    [[nodiscard]] std::vector<NetRunner::Clip> clipsOf(const std::string& path) const
    {
        const int side = net.values.front().side;
        ClipCutter cutter(clipFormatOf(architecture));
        must(sampleFrames(path, {side, side, 1s, {{}, longestRecording}, cutter.offsets(), Sampling::Look::colour}, {},
                          std::bind_front(&ClipCutter::add, &cutter)));
        cutter.finish();
        std::vector<NetRunner::Clip> clips;
        while (auto clip = cutter.next())
            clips.push_back(std::move(*clip));
        return clips;
    }

    static Stream streamOf(const Matrix& rows)
    {
        Stream stream({}, rows.rows(), {}, {});
        stream.actionRow
            = [&rows](int second) { return second < rows.rows() ? rows.row(second) : std::span<const float>(); };
        return stream;
    }

    /// Processor seconds of each stage, run on its own.
    [[nodiscard]] QJsonObject stages(const std::string& path) const
    {
        std::vector<NetRunner::Clip> clips;
        std::optional<NetRunner> started;
        Matrix rows;
        double scaling = 0; // on this thread, while FFmpeg's own decode
        const double decoding = processorSeconds(
            [&] { scaling = processorSeconds([&] { clips = clipsOf(path); }, CLOCK_THREAD_CPUTIME_ID); });
        const double loading = processorSeconds([&] {
            must(netOf(backbone, {}));
            started = runner(preferredCompute());
        });
        const double network = processorSeconds([&] { rows = run(*started, clips); });
        const double scoring = processorSeconds([&] {
            const Stream stream = streamOf(rows);
            must(analysisOf(stream, must(ownModelOf(stream, {})), {}));
        });
        return {{u"decoding"_s, decoding - scaling},
                {u"scaling"_s, scaling},
                {u"weights"_s, loading},
                {u"network"_s, network},
                {u"scoring"_s, scoring}};
    }

    /// RE_I from fp32 and from 16 bits, by the running mean and by a CLSTM that has learned from the former.
    [[nodiscard]] QJsonObject precision(const std::string& path) const
    {
        const std::vector<NetRunner::Clip> clips = clipsOf(path);
        const auto rowsBy = [&](const Compute& compute) {
            NetRunner started = runner(compute);
            return run(started, clips);
        };
        const Matrix exact = rowsBy({});
        TrainingSet set;
        std::vector<int> seconds(clips.size() - historyReach);
        std::ranges::iota(seconds, historyReach);
        set.add(streamOf(exact).reader(), seconds, TrainingSet::mostSegments);
        set.rebalance();
        const Model trained = must(fitModel(set, {.effort = Fitting::Effort::thorough}, {}));
        if (!trained.trained.action)
            qFatal("The video is too short to train on");
        const auto curvesOf = [&](const Matrix& rows) {
            return QJsonObject{{u"running mean"_s, arrayOf(must(errorsOf(streamOf(rows), {}, {})).reI)},
                               {u"CLSTM"_s, arrayOf(must(errorsOf(streamOf(rows), trained, {})).reI)}};
        };
        using enum Precision16;
        const std::string device = preferredDevice();
        return {{u"fp32"_s, curvesOf(exact)},
                {hasBf16() ? u"bf16"_s : u"bf16, simulated"_s, curvesOf(rowsBy({{}, hasBf16() ? on : simulatedBf16}))},
                {device.empty() ? u"half, simulated"_s : u"half"_s,
                 curvesOf(rowsBy({device, device.empty() ? simulatedHalf : on}))}};
    }
};

} // namespace

int main(int argc, char** argv)
{
    if (argc != 4)
        qFatal("usage: bench_backbone logits|features|speed|stages|precision WEIGHTS FILE|LANES");
    const std::string_view command = argv[1];
    auto [backbone, net] = must(readBackbone(argv[2], std::nullopt, {}));
    const Subject subject{backbone, std::move(net)};
    const std::map<std::string_view, QJsonObject (Subject::*)(const std::string&) const> onFiles{
        {"logits", &Subject::logits},
        {"features", &Subject::features},
        {"stages", &Subject::stages},
        {"precision", &Subject::precision}};
    const QJsonObject result
        = command == "speed" ? subject.speed(std::stoi(argv[3])) : (subject.*onFiles.at(command))(argv[3]);
    std::cout << QJsonDocument(result).toJson(QJsonDocument::Compact).toStdString() << '\n';
}
