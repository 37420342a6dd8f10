"""How well the detector finds published highlights, with no labels, and how rarely it finds what is not there."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from common import DATA, Bench, read_chat, run, write_chat
from numpy.typing import ArrayLike, NDArray
from videos import STYLES, write_action_video

Curve = NDArray[np.float64]
DELAY = 15
# The lowest AUROC of `score` and of RE_IA.
TARGETS = {"lol": (0.842, 0.78), "dota": (0.804, 0.75), "worlds": (0.775, None), "asoul": (0.707, None)}
TWITCH_SETS = ("lol", "dota")


@dataclass
class Stream:
    chat: Path
    seconds: int
    highlights: list[tuple[int, int]]

    @property
    def name(self) -> str:
        return self.chat.name.partition(".")[0]

    def judged(self, values: ArrayLike) -> tuple[Curve, NDArray[np.bool_]]:
        """Each second's score, and whether it is a highlight. Missing values rank lowest."""
        scores = np.zeros(self.seconds)
        given = np.nan_to_num(np.array(values, dtype=float))[: self.seconds]
        scores[: len(given)] = given
        marked = np.zeros(self.seconds, dtype=bool)
        for start, end in self.highlights:
            marked[start:end] = True
        return scores, marked

    def average_precision(self, values: ArrayLike) -> float:
        scores, marked = self.judged(values)
        hits = np.sort(scores[marked])
        flagged = len(scores) - np.searchsorted(np.sort(scores), hits)
        return float(((len(hits) - np.searchsorted(hits, hits)) / flagged).mean())

    def auroc(self, values: ArrayLike) -> float:
        """The chance that a highlight's second outranks another second."""
        scores, marked = self.judged(values)
        others = np.sort(scores[~marked])
        beaten = np.searchsorted(others, scores[marked], "left") + np.searchsorted(others, scores[marked], "right")
        return float(beaten.mean() / 2 / len(others))


def streams_of(name: str) -> list[Stream]:
    streams: dict[str, Stream] = {}
    with (DATA / "highlights" / f"{name}.labels.csv").open() as file:
        for row in csv.DictReader(file):
            chat = next((DATA / "highlights" / name).glob(f"{row['recording']}.csv*"))
            stream = streams.setdefault(row["recording"], Stream(chat, 0, []))
            if row["kind"] == "watched":
                stream.seconds = int(row["end"])
            else:
                stream.highlights.append((int(row["start"]), int(row["end"])))
    return [streams[key] for key in sorted(streams)]


def delayed(values: ArrayLike, kernel: Curve) -> Curve:
    """Second t takes the kernel's weighted sum around t + 15."""
    full = np.convolve(np.nan_to_num(np.array(values, dtype=float)), kernel)
    return np.asarray(full[DELAY + len(kernel) // 2 :], dtype=np.float64)


def highlights(bench: Bench) -> None:
    box = np.ones(15)
    gaussian = np.exp(-0.5 * (np.arange(-40, 41) / 10) ** 2)
    for name, (score_target, re_ia_target) in TARGETS.items():
        rows = []
        for stream in streams_of(name):
            result = bench.scan(stream.chat)
            comments = read_chat(stream.chat)
            times = [int(time) for time, _, _ in comments]
            weighted = np.bincount(times, [max(len(text), 1) ** -0.5 for _, _, text in comments])
            curves = [result["score"], delayed(result["re_ia"], box), delayed(np.bincount(times), box)]
            rows.append([stream.auroc(curve) for curve in [*curves, delayed(weighted, gaussian)]])
        table = np.array(rows)
        bench.show(f"{name}: AUROC of score", table[:, 0].mean(), least=score_target)
        bench.show(f"{name}: AUROC of RE_IA, averaged and delayed", table[:, 1].mean(), least=re_ia_target)
        bench.show(f"{name}: AUROC of the heat curve", table[:, 2].mean())
        bench.show(f"{name}: AUROC of length-weighted, smoothed counts", table[:, 3].mean())


def false_moments(bench: Bench) -> None:
    lottery = DATA / "lottery-stream.csv"
    moments = bench.scan(lottery)["moments"]
    kinds = [moment["kind"] for moment in moments]
    replay_count = sum(moment["start"] < 1316 and moment["end"] > 1286 for moment in moments[:5])
    bench.show("lottery stream: the replayed backlog among the five best", replay_count, most=0)
    reactions = [moment for moment in moments if moment["kind"] == "reaction"]
    # These starts are model-labelled: they rank high once the giveaway's phrase is muted by hand.
    starts = (1336, 4184, 6609, 8374, 8452, 8480, 8769, 9080, 9319)
    found_count = sum(any(one["start"] - 5 <= start < one["end"] for one in reactions) for start in starts)
    bench.show("lottery stream: found of nine reactions beside giveaways", found_count, least=6)
    bench.show("lottery stream: reactions", kinds.count("reaction"))
    bench.show("lottery stream: giveaways", kinds.count("giveaway"))
    bench.show("lottery stream: giveaways among the ten best", kinds[:10].count("giveaway"), most=0)

    comments = read_chat(lottery)
    random = np.random.default_rng(1)

    def scattered(count: int, seconds: float) -> list[tuple[float, str, str]]:
        return [
            (random.uniform(0, seconds), *comments[index][1:]) for index in random.permutation(len(comments))[:count]
        ]

    chats = {
        "the same chat at random times": scattered(len(comments), comments[-1][0]),
        "a flat chat, 4 h": [(index / 2, *comment[1:]) for index, comment in enumerate(scattered(28_800, 1))],
        "a sparse chat, 10 h": scattered(3_000, 36_000),
        "a chat that falls silent after 1 h of 2": [*scattered(10_000, 3_600), (7_200.0, "u", "anyone?")],
    }
    for name in ["twitch-v5-49m.json", "chatdl-2020-youtube.csv"]:  # nothing was tuned on these
        real = bench.uproar("chat", DATA / "chat" / name, "--json").json()["comments"]
        bench.show(f"moments in {name}", len(bench.scan(DATA / "chat" / name)["moments"]))
        chats[f"{name} at random times"] = [
            (random.uniform(0, real[-1]["time"]), one["sender"], one["text"]) for one in real
        ]
    for name, rows in chats.items():
        bench.show(
            f"moments in {name}", len(bench.scan(write_chat(bench.scratch / "chat.csv", rows))["moments"]), most=1
        )


def create_noise(bench: Bench, rate: float, seed: int) -> Path:
    """Writes four hours of a real chat's comments at the times of a Poisson process."""
    comments = read_chat(streams_of("lol")[0].chat)
    random = np.random.default_rng(seed)
    times = np.sort(random.uniform(0, 4 * 3600, random.poisson(4 * 3600 * rate)))
    rows = [(float(time), *comments[random.integers(len(comments))][1:]) for time in times]
    return write_chat(bench.scratch / "noise.csv", rows)


def slow_chats(bench: Bench) -> None:
    """The five best entries of each stream, thinned at random, against five random stretches of the same lengths."""
    random = np.random.default_rng(1)
    for name in TWITCH_SETS:
        rows = []
        for stream in streams_of(name):
            comments = read_chat(stream.chat)
            kept = [comment for comment in comments if random.random() < 0.08 * stream.seconds / len(comments)]
            result = bench.scan(write_chat(bench.scratch / "thinned.csv", kept))
            for entry in [*result["moments"], *result["candidates"]][:5]:
                length = entry["end"] - entry["start"]
                starts = np.array([entry["start"], *random.uniform(0, stream.seconds - length, 1000)])
                touches = np.any([(starts < end) & (starts + length > start) for start, end in stream.highlights], 0)
                rows.append([touches[0], touches[1:].mean()])
        best, chance = np.mean(rows, axis=0)
        bench.show(f"{name}: entries a stream, of five", len(rows) / len(streams_of(name)))
        bench.show(f"{name}: random stretches that touch a label", chance)
        bench.show(f"{name}: best entries that touch a label", best, least=round(chance, 3))


def pictures(bench: Bench) -> None:
    """Every second stream of each set, paired with videos that have, or have not, to do with its highlights."""
    loop = bench.scratch / "loop.mp4"
    run(
        *"ffmpeg -v error -y -i".split(), DATA / "video/game-720p-h264.mp4", *"-an -vf fps=8,scale=128:72".split(), loop
    )
    video = bench.scratch / "video.mp4"
    for name in TWITCH_SETS:
        gains: dict[str, list[float]] = {}
        for seed, stream in enumerate(streams_of(name)[1::2]):
            alone = stream.auroc(bench.scan(stream.chat)["score"])
            random = np.random.default_rng(seed)
            decoys = [
                (start := int(random.integers(stream.seconds)), start + end - begin)
                for begin, end in stream.highlights * 2
            ]
            cases = {f"related, {style}": (stream.highlights + decoys[: len(decoys) // 2], style) for style in STYLES}
            cases["unrelated, synthetic"] = (decoys, "burst")
            for case in [*cases, "unrelated, real footage looped"]:
                if case in cases:
                    write_action_video(video, stream.seconds, *cases[case], seed)
                else:
                    run(
                        *"ffmpeg -v error -y -stream_loop -1 -i".split(),
                        loop,
                        "-t",
                        str(stream.seconds),
                        "-c",
                        "copy",
                        video,
                    )
                gains.setdefault(case, []).append(stream.auroc(bench.scan(stream.chat, video)["score"]) - alone)
        for case, values in gains.items():
            least = 0.03 if case.startswith("related") else -0.01
            bench.show(f"{name}: AUROC gained by video: {case}", float(np.mean(values)), least=least)
