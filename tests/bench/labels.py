"""A large synthetic study: 400 hours, five assessors, 100,000 labels and 2,000,000 comments."""

import csv
import random
from pathlib import Path

from common import Bench, run, write_chat

RECORDINGS = 100
SECONDS = 4 * 3600
PEOPLE = ("Ann", "Bo", "Cy", "Di", "Ed")


def write_labels(path: Path) -> Path:
    rng = random.Random(1)
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(("recording", "assessor", "kind", "start", "end", "category"))
        for number in range(RECORDINGS):
            events = [60 * minute + rng.uniform(5, 30) for minute in range(240)]
            for person in PEOPLE:
                name = f"stream {number:03}"
                stop = SECONDS if number < RECORDINGS - 1 else 0
                table.writerows((name, person, "watched", at, at + 360, "") for at in range(0, stop, 360))
                for event in rng.sample(events, 200):
                    start = event + rng.uniform(-2, 2)
                    end = start + rng.uniform(4, 12)
                    table.writerow((name, person, "anomaly", f"{start:.2f}", f"{end:.2f}", rng.choice("abc")))
    return path


def large_project(bench: Bench) -> None:
    folder = bench.scratch / "study"
    (folder / "chat").mkdir(parents=True)
    rng = random.Random(2)
    for number in range(RECORDINGS):
        times = sorted(rng.uniform(0, SECONDS) for _ in range(20_000))
        rows = [(time, f"viewer{rng.randrange(3000)}", f"word{rng.randrange(500)}") for time in times]
        write_chat(folder / "chat" / f"stream {number:03}.csv", rows)
    project = folder / "study.uproar"
    bench.uproar("add", project, folder / "chat")
    bench.show("import, s", bench.uproar("import", project, write_labels(folder / "labels.csv")).seconds)
    bench.uproar("analyze", project)

    agreement = bench.uproar("agreement", project, "--json")
    bench.show("agreement, with start-up, s", agreement.seconds, most=2)
    bench.show("  its peak memory, MB", agreement.peak_megabytes)
    assignment = folder / "ann.uproar"
    bench.show(
        "assign all 400 hours, s", bench.uproar("assign", project, "--assessor", "Ann", "--output", assignment).seconds
    )
    bench.show("merge it back, s", bench.uproar("merge", project, assignment).seconds)
    bench.show("merge everything into a new project, s", bench.uproar("merge", folder / "new.uproar", project).seconds)
    bench.show("snapshot, s", bench.uproar("snapshot", project, "all").seconds)
    matrix = bench.uproar("export", project, "--format", "matrix", "--output", folder / "matrix.csv")
    bench.show("export the matrix, s", matrix.seconds)

    window = run("env", "QT_QPA_PLATFORM=offscreen", bench.programs / "bench_labels", project, "Ann").json()
    bench.show("window: from its creation to a recording with its labels, s", window["open"] / 1000, most=1)
    bench.show("window: an edit, from key to paint, median, ms", window["edit"], most=20)
    bench.show("  99th percentile, ms", window["slow_edit"], most=20)
    bench.show("window: agreement, s", window["agreement"] / 1000, most=2)
    bench.show("window: the queue of disagreements, s", window["queue"] / 1000)
    bench.show("window: a ruling, median, ms", window["ruling"], most=20)
    bench.show("window: closing, with a backup, s", window["close"] / 1000)
