"""Each command, and the window, on two recordings of two hours and on two of twenty. Also how soon a command stops."""

import csv
import os
import random
import shutil
import signal
import statistics
import subprocess
import time
from pathlib import Path

from common import DATA, Bench, run, write_chat

COMMANDS = (
    "chat media/a.csv",
    "scan media/b.mp4 --chat media/b.csv",
    "add p.uproar media",
    "analyze p.uproar",
    "review p.uproar b --keep 1 2 3",
    "search p.uproar lol",
    "lane p.uproar media/b.csv --recording b --value-column 0",
    *(f"export p.uproar --format {form} --output {form}.out" for form in ("html", "pdf", "moments", "vtt", "otio")),
    "import p.uproar labels.csv",
    "agreement p.uproar",
    "snapshot p.uproar all",
    "assign p.uproar --assessor Ann --output ann.uproar",
    "merge new.uproar p.uproar",
    *(f"export p.uproar --format {form} --output {form}.out" for form in ("labels", "matrix")),
    "train p.uproar --untested",
    "evaluate p.uproar --folds 2",
    "next p.uproar",
    "sync p.uproar b --nudge 1",
    "mute p.uproar --word lol",
    "restore p.uproar",
)


def write_inputs(bench: Bench, folder: Path, hours: int) -> None:
    """Stretches of two real chats that nothing was tuned on, in a random order. Video and labels are synthetic."""
    rng = random.Random(10)
    files = [DATA / "chat" / name for name in ("twitch-v5-49m.json", "chatdl-2020-youtube.json")]
    chats = [bench.uproar("chat", file, "--json").json()["comments"] for file in files]
    (folder / "media").mkdir(parents=True)
    labels: list[tuple[object, ...]] = [("recording", "assessor", "kind", "start", "end")]
    for name in "ab":
        rows = []
        for start in range(0, hours * 3600, 300):
            chat = rng.choice(chats)
            first = rng.uniform(0, chat[-1]["time"] - 300)
            stretch = [one for one in chat if first <= one["time"] < first + 300]
            rows += [(start + one["time"] - first, one["sender"], one["text"]) for one in stretch]
            for person in ("Ann", "Bo", "Cy", "Di", "Ed"):
                labels.append((name, person, "watched", start, start + 300))
                labels.append((name, person, "anomaly", start + rng.randrange(97, 103), start + 115))
        write_chat(folder / "media" / f"{name}.csv", rows)
    with (folder / "labels.csv").open("w", newline="") as file:
        csv.writer(file).writerows(labels)
    picture = "-f lavfi -i testsrc2=size=64x36:rate=1 -preset ultrafast"
    run("ffmpeg", *picture.split(), "-t", str(hours * 3600), folder / "media/b.mp4")


def seconds_to_stop(bench: Bench, folder: Path, command: str, after: float) -> float:
    words = [str(bench.programs / "uproar"), *command.split()]
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        time.sleep(after)
        start = time.perf_counter()
        process.send_signal(signal.SIGINT)
    return time.perf_counter() - start


def commands(bench: Bench) -> None:
    bench.programs = bench.programs.resolve()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    usual, large, spare = (bench.scratch / name for name in ("usual", "large", "spare"))
    write_inputs(bench, usual, 2)
    write_inputs(bench, large, 20)
    for command in COMMANDS:
        shutil.rmtree(spare, ignore_errors=True)
        shutil.copytree(large, spare)
        words = command.split()
        small, big = (run("env", "-C", one, bench.programs / "uproar", *words).seconds for one in (usual, large))
        bench.show(f"{words[0]} {words[3] if words[0] == 'export' else ''}".strip() + ", seconds", small)
        bench.show("  at ten times the size", big, most=round(12 * small, 1))
        if big > 2:
            bench.show("  from Ctrl+C to its end", seconds_to_stop(bench, spare, command, min(big / 2, 15)), most=2)
        if words[0] == "analyze":
            shutil.rmtree(spare)
            for folder in (usual, large):
                shutil.copytree(folder, spare, dirs_exist_ok=True)
                figures = run(bench.programs / "bench_library", spare / "p.uproar").json()
                blocks = figures.pop("blocks")
                for name, figure in figures.items():
                    bench.show(f"window, {folder.name}: {name}, median ms", figure["median"])
                bench.show(f"window, {folder.name}: longest block, ms", max(blocks.values()), most=50)
                shutil.rmtree(spare)


def start(bench: Bench) -> None:
    """Of $UPROAR_PROGRAM if that is set, such as a bundle's."""
    if "DISPLAY" not in os.environ or not shutil.which("xdotool"):
        print("  skipped: it needs an X display and xdotool")
        return
    program = os.environ.get("UPROAR_PROGRAM", str(bench.programs / "uproar"))
    times = []
    for _ in range(5):
        began = time.perf_counter()
        with subprocess.Popen([program], env={"DISPLAY": os.environ["DISPLAY"], "HOME": str(bench.scratch)}) as window:
            shown = ["xdotool", "search", "--onlyvisible", "--pid", str(window.pid)]
            while window.poll() is None and subprocess.run(shown, capture_output=True, check=False).returncode != 0:
                time.sleep(0.01)
            times.append(time.perf_counter() - began)
            window.terminate()
    bench.show("seconds until the window appears, the first time", times[0], most=1)
    bench.show("  the median of the next four", statistics.median(times[1:]), most=1)
