"""Learning from weak labels: UCF-Crime, the highlights with yes-or-no labels, and the speed of a step."""

import csv
import statistics
import sys
from pathlib import Path

import numpy as np
from common import DATA, Bench, read_chat, run
from detection import Stream, delayed, streams_of
from learning import Project

STRETCH = 180
FOLDS = 5


def crimes(bench: Bench) -> None:
    files = [DATA / "ucf-crime" / name for name in ("features.npy", "index.csv")]
    for options, (auc, alone, alarms) in (
        ([], (85.5, 68, 0.5)),
        (["--model", "encoder-decoder"], (80.5, None, None)),
        (["--model", "encoder-decoder", "--loss", "mean-distance"], (None, None, None)),
        (["--model", "perceptron"], (None, None, None)),
        (["--model", "rtfm"], (None, None, None)),
    ):
        runs = [bench.uproar("mil", *files, *options, "--seed", seed, "--json") for seed in "123"]
        keys = ("auc", "auc_anomalous", "false_alarm_rate", "recall")
        means = 100 * np.mean([[one.json()[key] for key in keys] for one in runs], axis=0)
        bench.show(f"{' '.join(options[1::2]) or 'the default'}: AUC", means[0], least=auc)
        bench.show("  in anomalous videos alone", means[1], least=alone)
        bench.show("  false alarms, percent", means[2], most=alarms)
        bench.show("  recall, percent", means[3])
        bench.show("  seconds", statistics.mean(one.seconds for one in runs))


def step(bench: Bench) -> None:
    commands: list[list[str | Path]] = [
        [bench.programs / "bench_mil"],
        [sys.executable, Path(__file__).with_name("plain_encoder_decoder.py")],
    ]
    ours, peer = np.median([[run(*command).json()["seconds"] for command in commands] for _ in range(3)], axis=0)
    bench.show("milliseconds for a step of the encoder-decoder", 1000 * ours)
    bench.show("the same in plain PyTorch", 1000 * peer)
    bench.show("ratio", peer / ours, least=2)


def with_weak_labels(bench: Bench, streams: list[Stream]) -> Project:
    """Says of every three minutes only whether a published highlight touches them."""
    project = Project(bench)
    project.run("add", *(stream.chat for stream in streams))
    table = project.path.with_name("labels.csv")
    with table.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["recording", "assessor", "kind", "start", "end"])
        for stream in streams:
            for first in range(0, stream.seconds, STRETCH):
                last = min(first + STRETCH, stream.seconds)
                holds = any(start < last and first < end for start, end in stream.highlights)
                rows.writerow([stream.chat.stem, "published", "somewhere" if holds else "watched", first, last])
    project.run("import", table)
    return project


def highlights(bench: Bench) -> None:
    for name in ("lol", "dota"):
        streams = streams_of(name)
        figures: dict[str, list[list[float]]] = {}
        blended = 0
        for fold in range(FOLDS):
            tested = streams[fold::FOLDS]
            taught = [stream for stream in streams if stream not in tested]
            weak, full = with_weak_labels(bench, taught), Project(bench).add(taught)
            for project in (weak, full):
                project.run("train", "--untested")
            blended += weak.run("models")["models"][0]["mil_share"] > 0
            for stream, weakly, fully in zip(tested, weak.scans(tested), full.scans(tested), strict=True):
                counts = np.bincount([int(time) for time, _, _ in read_chat(stream.chat)])
                for title, curve in (
                    ("heat curve", delayed(counts, np.ones(15))),
                    ("label-free score", bench.scan(stream.chat)["score"]),
                    ("MIL alone, from weak labels", weakly["mil"]),
                    ("score, from weak labels", weakly["score"]),
                    ("score, from all labels", fully["score"]),
                ):
                    figures.setdefault(title, []).append([stream.auroc(curve), stream.average_precision(curve)])
        for title, rows in figures.items():
            auroc, precision = np.mean(rows, axis=0)
            bench.show(f"{name}: {title}: AUROC", auroc)
            bench.show("  average precision", precision)
        bench.show(f"{name}: folds in which MIL was taken into the score", blended)
