"""What labels add, how a model follows a change of audience, and how long training takes."""

import csv
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from common import Bench
from detection import TWITCH_SETS, Stream, create_noise, delayed, streams_of
from videos import write_action_video

TARGETS = {"lol": (0.90, 0.58), "dota": (0.83, 0.41), "worlds": (0.84, 0.65), "asoul": (0.92, 0.35)}


class Project:
    def __init__(self, bench: Bench, like: "Project | None" = None) -> None:
        self.bench = bench
        self.path = Path(tempfile.mkdtemp(dir=bench.scratch)) / "bench.uproar"
        if like:
            shutil.copy(like.path, self.path)

    def run(self, command: str, *arguments: str | Path) -> Any:  # noqa: ANN401
        return self.bench.uproar(command, self.path, *arguments, "--json").json()

    def label(self, parts: Sequence[tuple[Stream, int, int]]) -> None:
        """Imports the published labels between two seconds of each stream."""
        table = self.path.with_name("labels.csv")
        with table.open("w", newline="") as file:
            rows = csv.writer(file)
            rows.writerow(["recording", "assessor", "kind", "start", "end"])
            for stream, first, last in parts:
                rows.writerow([stream.name, "published", "watched", first, last])
                for start, end in stream.highlights:
                    if start < last and first < end:
                        rows.writerow([stream.name, "published", "anomaly", max(start, first), min(end, last)])
        self.run("import", table)

    def add(self, streams: Sequence[Stream]) -> "Project":
        self.run("add", *(stream.chat for stream in streams))
        self.label([(stream, 0, stream.seconds) for stream in streams])
        return self

    def scans(self, streams: Sequence[Stream], *options: str) -> list[Any]:
        def scan(stream: Stream) -> Any:  # noqa: ANN401
            return self.bench.uproar("scan", "--chat", stream.chat, "--model", self.path, *options, "--json").json()

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(scan, streams))

    def precision_on(self, streams: Sequence[Stream]) -> float:
        pairs = zip(streams, self.scans(streams), strict=True)
        return float(np.mean([stream.average_precision(scan["score"]) for stream, scan in pairs]))


def show_detectors(bench: Bench, name: str, evaluation: dict[str, Any]) -> None:
    keys = ("auroc", "average_precision", "event_recall", "false_alarms_an_hour")
    print(f"  {name}: {', '.join(keys)}")
    for detector in evaluation["detectors"]:
        print(f"    {detector['name']:<20}", *(f"{detector[key]:7.3f}" for key in keys))


def cross_validation(bench: Bench) -> None:
    for name, (auroc, precision) in TARGETS.items():
        evaluation = Project(bench).add(streams_of(name)).run("evaluate", "--folds", "5")
        show_detectors(bench, name, evaluation)
        bench.show(f"{name}: AUROC in five folds", evaluation["detectors"][0]["auroc"], least=auroc)
        bench.show(f"{name}: average precision", evaluation["detectors"][0]["average_precision"], least=precision)


def noise(bench: Bench) -> None:
    """The most moments in four hours of Poisson noise, over five seeds."""
    project = Project(bench).add(streams_of("lol")[:6])
    project.run("train", "--untested")
    for rate in (0.03, 0.1, 1):
        counts = []
        for seed in range(5):
            chat = create_noise(bench, rate, seed)
            scans = [bench.scan(chat), *project.scans([Stream(chat, 0, [])])]
            counts.append([len(scan["moments"]) for scan in scans])
        for model, count in zip(("no model", "a trained model"), np.max(counts, axis=0), strict=True):
            bench.show(f"{rate} comments a second, {model}: most moments", count, most=1)


def draws_of(name: str, count: int) -> list[list[Stream]]:
    streams = streams_of(name)
    return [
        [streams[index] for index in np.random.default_rng(draw).permutation(len(streams))] for draw in range(count)
    ]


def few_labels(bench: Bench) -> None:
    """Whatever is active after `train` on a few streams, on ten others."""
    for name in TWITCH_SETS:
        free = {stream.chat: stream.average_precision(bench.scan(stream.chat)["score"]) for stream in streams_of(name)}
        for count in (1, 3, 10):
            rows = []
            for streams in draws_of(name, 6):
                project = Project(bench).add(streams[:count])
                activated = project.run("train")["activated"]
                project.run("models", "--use", "1")
                gain = project.precision_on(streams[-10:]) - np.mean([free[stream.chat] for stream in streams[-10:]])
                rows.append([gain * activated, activated, gain])
            means = np.mean(rows, axis=0)
            bench.show(f"{name}, {count} labelled: average precision gained", means[0], least=0)
            bench.show(f"{name}, {count} labelled: share of models activated", means[1])
            bench.show(f"{name}, {count} labelled: the gain if all were", means[2])


def next_stretches(bench: Bench) -> None:
    """After two labelled streams, two more hours: the suggested stretches, or random ones."""
    for name in TWITCH_SETS:
        rows = []
        for draw, streams in enumerate(draws_of(name, 6)):
            start = Project(bench).add(streams[:2])
            pool = {stream.name: stream for stream in streams[2:-10]}
            start.run("add", *(stream.chat for stream in pool.values()))
            start.run("train", "--untested")
            offered = start.run("next", "--count", "10000")["stretches"]
            row = [start.precision_on(streams[-10:])]
            for chosen in (
                offered,
                [offered[index] for index in np.random.default_rng(draw).permutation(len(offered))],
            ):
                project = Project(bench, start)
                project.label([(pool[one["recording"]], one["start"], one["end"]) for one in chosen[:24]])
                project.run("train", "--untested")
                row.append(project.precision_on(streams[-10:]))
            rows.append(row)
        for kind, value in zip(("before", "suggested", "random"), np.mean(rows, axis=0), strict=True):
            bench.show(f"{name}: average precision, {kind}", value)


def show_trigger(bench: Bench, before: str, after: str) -> None:
    known = streams_of(before)
    project = Project(bench).add([stream for index, stream in enumerate(known) if index % 3])
    project.run("train", "--untested")
    for name, streams in ((before, known[::3]), (after, streams_of(after))):
        drifts = [scan["drift"] for scan in project.scans(streams, "--adapt")]
        fired = [[test["outcome"] != "steady" for test in drift["tests"]] for drift in drifts]
        title = f"trained on {before}, new {name} streams"
        if name == before:
            bench.show(f"{title}: tests that fire", np.concatenate(fired).mean(), most=0.1)
        else:
            bench.show(f"{title}: first tests that fire", float(np.mean([own[0] for own in fired])), least=0.8)
        tests = [test["states"] > drift["state_trigger"] for drift in drifts for test in drift["tests"]]
        bench.show(f"{title}: tests that the states alone fire", float(np.mean(tests)))


def change_of_audience(bench: Bench) -> None:
    """The paper's Table III. Each Dota 2 stream is scored before it is learned from."""
    show_trigger(bench, "lol", "dota")
    show_trigger(bench, "dota", "lol")
    frozen = Project(bench).add(streams_of("lol"))
    frozen.run("train")
    streams = streams_of("dota")

    def show(name: str, scans: list[Any]) -> None:
        rows = [
            [
                one.auroc(scan["score"]),
                one.average_precision(scan["score"]),
                one.auroc(delayed(scan["re_ia"], np.ones(15))),
            ]
            for one, scan in zip(streams, scans, strict=True)
        ]
        print(f"    {name:<36}", *(f"{value:7.3f}" for value in np.mean(rows, axis=0)), flush=True)

    print("  dota after lol: AUROC and average precision of score, and AUROC of RE_IA")
    show("frozen", frozen.scans(streams))
    show("automatic update, no labels", frozen.scans(streams, "--adapt"))
    ends = np.cumsum([stream.seconds for stream in streams])
    ways = {
        "updated": ["--incremental", "--untested"],
        "updated if better": ["--incremental"],
        "retrained": ["--untested"],
    }
    for hours in (1, 2, 3):
        periods = np.concatenate([[0], ends[:-1]]) // (3600 * hours)
        for way, options in ways.items():
            project = Project(bench, frozen)
            scans = []
            for period in np.unique(periods):
                batch = [stream for stream, own in zip(streams, periods, strict=True) if own == period]
                scans += project.scans(batch)
                project.add(batch).run("train", *options)
            show(f"{way}, every {hours} h", scans)


def training_time(bench: Bench) -> None:
    """Real chats, each with a synthetic video that changes at its labels and as often at other times."""
    streams = [*streams_of("lol"), *streams_of("dota")]
    hour = streams.pop()
    project = Project(bench)

    def add(some: Sequence[Stream]) -> None:
        for seed, stream in enumerate(some):
            starts = np.random.default_rng(seed).integers(stream.seconds, size=len(stream.highlights))
            spans = [*stream.highlights, *((int(start), int(start) + 20) for start in starts)]
            video = write_action_video(bench.scratch / f"{stream.name}.mp4", stream.seconds, spans, "burst", seed)
            project.run("add", video, stream.chat)
        project.label([(stream, 0, stream.seconds) for stream in some])
        project.run("analyze")

    add(streams)
    retrain = bench.uproar("train", project.path, "--json")
    bench.show("hours of video and chat", sum(stream.seconds for stream in streams) / 3600)
    bench.show("retrain with its test, seconds", retrain.seconds, most=180)
    bench.show("its peak megabytes", retrain.peak_megabytes, most=1500)
    evaluation = bench.uproar("evaluate", project.path, "--json")
    bench.show("evaluate, seconds", evaluation.seconds)
    show_detectors(bench, "with synthetic video", evaluation.json())
    print("  AUROC by omega:", *(f"{value:.3f}" for value in evaluation.json()["auroc_by_omega"]))
    add([hour])
    bench.show(
        "update on one new hour with its test, seconds",
        bench.uproar("train", project.path, "--incremental").seconds,
        most=5,
    )
