#include "neural/net_runner.h"

#include "neural/engine.h"
#include "neural/kernels.h"

#include <omp.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace uproar {
namespace {

constexpr int mostLanes = 8; // of about 100 MB each. Further cores share their clips
constexpr int deviceLanes = 2;
constexpr int deviceBatch = 16;

/// Turns the libraries' exceptions into a failure.
template <class Work>
auto attempt(Work work) -> Result<decltype(work())>
try {
    return work();
} catch (const std::exception& exception) {
    const std::string_view what = exception.what();
    return failure("%1", what.substr(0, what.find('\n')));
}

Result<Matrix> distributionsOf(Engine& engine, std::span<const NetRunner::Clip> clips, std::vector<float>& input)
{
    input.resize(clips.size() * clips.front().size());
    auto next = input.begin();
    for (const NetRunner::Clip& clip : clips)
        next = std::ranges::transform(clip, next, [](std::uint8_t byte) { return normalised(byte); }).out;
    Matrix rows(static_cast<int>(clips.size()), classCount);
    UPROAR_CHECK(attempt([&] { return engine.run(input, rows.values()), true; }));
    if (!std::ranges::all_of(rows.values(), [](float logit) { return std::isfinite(logit); }))
        return failure("its results are not finite");
    for (int row = 0; row < rows.rows(); ++row)
        kernels::softmax(classCount, rows.row(row).data());
    return rows;
}

std::vector<std::unique_ptr<Engine>> enginesFor(const VideoNet& net, const Compute& compute)
{
    const int cores = omp_get_max_threads();
    const int threads = compute.lanes > 0 ? std::max(1, cores / compute.lanes) : (cores + mostLanes - 1) / mostLanes;
    const int usual = compute.device.empty() ? cores / threads : deviceLanes;
    std::vector<std::unique_ptr<Engine>> engines;
    engines.push_back(compute.device.empty() ? processorEngine(net, compute.reduced, threads)
                                             : torchEngine(net, compute.device, compute.reduced));
    while (std::ssize(engines) < (compute.lanes > 0 ? compute.lanes : usual))
        engines.push_back(engines.front()->twin());
    return engines;
}

Message takeOverFor(const Error& error)
{
    return message("The video network ran on the processor in fp32, since the faster way failed: %1", error.message);
}

} // namespace

struct NetRunner::State {
    /// Makes the plain engines if they are not there yet. False if there is nothing plainer to turn to.
    bool fallBack(const Error& error)
    {
        if (spareNet) {
            plainEngines = attempt([this] {
                               return enginesFor(*spareNet, {.lanes = static_cast<int>(engines.size())});
                           }).value_or(decltype(engines)());
            spareNet.reset();
            batch = 1;
            warning = takeOverFor(error);
        }
        return !plainEngines.empty();
    }

    void work(std::size_t lane, const std::stop_token& stop)
    {
        std::vector<float> input;
        std::unique_lock lock(mutex);
        // Only whole batches until the end, because a GPU's rounding may depend on a batch's size.
        const auto hasWork = [this] { return waiting.size() >= (isDraining ? 1 : batch); };
        while (changed.wait(lock, stop, hasWork) && !stop.stop_requested()) {
            std::vector<Clip> clips;
            for (; clips.size() < batch && !waiting.empty(); waiting.pop_front())
                clips.push_back(std::move(waiting.front()));
            const int number = started++;
            changed.notify_all();
            const auto compute = [&](Engine& engine) {
                lock.unlock();
                Result<Matrix> rows = distributionsOf(engine, clips, input);
                lock.lock();
                return rows;
            };
            const bool isPlain = !plainEngines.empty();
            Result<Matrix> rows = compute(isPlain ? *plainEngines[lane] : *engines[lane]);
            if (!rows && !isPlain && fallBack(rows.error()))
                rows = compute(*plainEngines[lane]);
            finished.emplace(number, std::move(rows));
            changed.notify_all();
        }
    }

    std::size_t batch = 1;
    std::vector<std::unique_ptr<Engine>> engines;
    std::optional<VideoNet> spareNet; // kept while those are not the plain ones
    std::vector<std::unique_ptr<Engine>> plainEngines;
    std::optional<Message> warning;
    std::mutex mutex;
    std::condition_variable_any changed;
    std::deque<Clip> waiting;
    std::map<int, Result<Matrix>> finished; // by the batch's number
    int started = 0;
    int taken = 0;
    bool isDraining = false;
    std::vector<std::jthread> threads;
};

Compute preferredCompute()
{
    const char* variable = std::getenv("UPROAR_PRECISION");
    const std::string_view wanted = variable != nullptr ? variable : "";
    const std::string device = preferredDevice();
    const bool isReduced = device.empty() ? wanted == "bf16" && hasBf16() : wanted != "fp32";
    return {device, isReduced ? Precision16::on : Precision16::off};
}

Result<NetRunner> NetRunner::start(const VideoNet& net, const Compute& compute)
{
    auto state = std::make_unique<State>();
    auto engines = attempt([&] { return enginesFor(net, compute); });
    const bool isPlain = compute.device.empty() && compute.reduced == Precision16::off;
    if (!isPlain && engines) {
        state->spareNet = net;
        state->batch = compute.device.empty() || !compute.isBatched ? 1 : deviceBatch;
    } else if (!isPlain) {
        state->warning = takeOverFor(engines.error());
        engines = attempt([&] { return enginesFor(net, {}); });
    }
    if (!engines)
        return failure("The video network could not be started: %1", engines.error().message);
    state->engines = std::move(*engines);
    for (std::size_t lane = 0; lane < state->engines.size(); ++lane)
        state->threads.emplace_back([&state = *state, lane](const std::stop_token& stop) { state.work(lane, stop); });
    return NetRunner(std::move(state));
}

NetRunner::NetRunner(std::unique_ptr<State> state)
    : m_state(std::move(state))
{
}

NetRunner::NetRunner(NetRunner&&) noexcept = default;
NetRunner& NetRunner::operator=(NetRunner&&) noexcept = default;

NetRunner::~NetRunner()
{
    for (std::jthread& thread : m_state ? std::span(m_state->threads) : std::span<std::jthread>())
        thread.request_stop(); // all of them, before waiting for the first
}

void NetRunner::submit(Clip clip)
{
    State& state = *m_state;
    std::unique_lock lock(state.mutex);
    state.changed.wait(lock, [&] { return state.waiting.size() < state.batch * state.threads.size(); });
    state.waiting.push_back(std::move(clip));
    state.changed.notify_all();
}

Result<Matrix> NetRunner::take()
{
    State& state = *m_state;
    const std::scoped_lock lock(state.mutex);
    Matrix rows(0, classCount);
    for (; state.finished.contains(state.taken); state.finished.erase(state.taken++)) {
        const Result<Matrix>& batch = state.finished.at(state.taken);
        if (!batch)
            return failure("The video network failed: %1", batch.error().message);
        rows.append(batch->values());
    }
    return rows;
}

Result<Matrix> NetRunner::takeAll()
{
    State& state = *m_state;
    std::unique_lock lock(state.mutex);
    state.isDraining = true;
    state.changed.notify_all();
    state.changed.wait(
        lock, [&] { return state.waiting.empty() && state.taken + std::ssize(state.finished) == state.started; });
    state.isDraining = false;
    lock.unlock();
    return take();
}

std::optional<Message> NetRunner::warning() const
{
    const std::scoped_lock lock(m_state->mutex);
    return m_state->warning;
}

} // namespace uproar
