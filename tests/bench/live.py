"""Live streams: how soon scores and alerts come, how many streams fit, and whether memory stays flat."""

import json
import math
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from broadcasts import Broadcast
from common import DATA, Bench, read_chat, run, write_chat


def film_of(bench: Bench, seconds: int, height: int = 720, kilobits: int = 3000) -> Path:
    """A real talk, with grain so that it takes all of that bit rate, over and over."""
    minute, film = bench.scratch / f"live-{height}.mp4", bench.scratch / f"live-{height}-{seconds}.flv"
    if not minute.exists():
        coding = f"-vf scale=-2:{height},noise=alls=4:allf=t -r 30 -g 60 -preset veryfast -b:v {kilobits}k -b:a 32k"
        run("ffmpeg", "-i", DATA / "video/talk-1080p-hevc.mp4", *coding.split(), minute)
    run("ffmpeg", "-y", "-stream_loop", "-1", "-i", minute, "-t", str(seconds), "-c", "copy", film)
    return film


def watch(bench: Bench, project: Path, broadcasts: Sequence[Broadcast]) -> Iterator[tuple[dict[str, Any], Path]]:
    """Each line of scores as it comes, with the folder in /proc that tells of the program."""
    command: list[str | Path] = [bench.programs / "uproar", "watch", project, "--json", "--idle-exit", "3"]
    for index, broadcast in enumerate(broadcasts):
        command += [broadcast.address, "--chat", broadcast.chat or "none", "--name", str(index)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        for line in map(json.loads, process.stdout or []):
            if "time" in line:
                yield line, Path(f"/proc/{process.pid}")


def megabytes_of(process: Path, field: str) -> float:
    found = re.search(rf"{field}:\s*(\d+)", (process / "status").read_text())
    return int(found[1]) / 1024 if found else math.nan


def delays_of(bench: Bench, project: Path, broadcasts: Sequence[Broadcast], seconds: int) -> list[list[float]]:
    """A segment needs 2.56 s of picture, and 5 s of chat. The first seconds wait for the format to be found out."""
    scored: list[list[tuple[int, float]]] = [[] for _ in broadcasts]
    start = time.perf_counter()
    load = peak = 0.0
    for line, process in watch(bench, project, broadcasts):
        if 3 <= line["time"] < seconds - 6:
            scored[int(line["recording"])].append((line["time"], time.perf_counter()))
            ticks = sum(map(int, (process / "stat").read_text().split()[13:15]))
            load, peak = ticks / 100 / (time.perf_counter() - start), megabytes_of(process, "VmHWM")
    bench.show(f"streams: {len(broadcasts)}; cores in use", load)
    bench.show("peak megabytes", peak)
    bench.show("segments that got no score", len(broadcasts) * (seconds - 9) - sum(map(len, scored)), most=0)
    return [
        [at - broadcast.when_sent(second + (5 if broadcast.chat else 2.56)) for second, at in lines]
        for broadcast, lines in zip(broadcasts, scored, strict=True)
    ]


def show_delays(bench: Bench, name: str, delays: Sequence[float]) -> None:
    bench.show(f"{name}: seconds until the score, median", float(np.median(delays)))
    bench.show(f"{name}: 99th percentile", float(np.quantile(delays, 0.99)), most=1)
    bench.show(f"{name}: longest", max(delays))


def trained_project(bench: Bench, name: str) -> Path:
    project = bench.scratch / f"{name}.uproar"
    film = film_of(bench, 900, 180, 100)
    rows = read_chat(min((DATA / "highlights/lol").iterdir()))
    bench.uproar("add", project, film, write_chat(film.with_suffix(".csv"), [row for row in rows if row[0] < 900]))
    bench.uproar("train", project, "--untested")
    return project


def latency(bench: Bench) -> None:
    project, film = trained_project(bench, "latency"), film_of(bench, 210)
    kinds = {"video alone": 0, "20 comments a second": 20, "1,000 comments a second": 1000}
    broadcasts = [Broadcast(film, bench.scratch / f"{rate}.jsonl" if rate else None, rate) for rate in kinds.values()]
    for name, delays in zip(kinds, delays_of(bench, project, broadcasts, 210), strict=True):
        show_delays(bench, name, delays)


def six_streams(bench: Bench) -> None:
    """Without a model, and for long enough that all six fit their own at the same time."""
    film = film_of(bench, 420)
    broadcasts = [Broadcast(film, bench.scratch / f"six-{index}.jsonl") for index in range(6)]
    delays = delays_of(bench, bench.scratch / "six.uproar", broadcasts, 420)
    show_delays(bench, "all six", [delay for stream in delays for delay in stream])


def window(bench: Bench) -> None:
    cases = {
        "six 720p streams": [(film_of(bench, 90), 20, 0)] * 6,
        "1,000 comments a second": [(film_of(bench, 90), 1000, 0)],
        "four hours in, 180p": [(film_of(bench, 14_700, 180, 100), 20, 14_400)],
    }
    for name, streams in cases.items():
        folder = Path(tempfile.mkdtemp(dir=bench.scratch))
        sources: list[str | Path] = []
        for index, (film, rate, backlog) in enumerate(streams):
            sources += [Broadcast(film, folder / f"{index}.jsonl", rate, backlog).address, folder / f"{index}.jsonl"]
        played = run("env", "QT_QPA_PLATFORM=offscreen", bench.programs / "bench_live", folder, *sources)
        bench.show(f"{name}: frames dropped, percent", played.json()["dropped_percent"], most=2)
        bench.show("  longest wait between two paints, milliseconds", played.json()["longest_pause_ms"])
        bench.show("  seconds behind the live edge", played.json()["behind"])
        bench.show("  slowest jump, milliseconds", played.json()["slowest_jump_ms"])
        bench.show("  peak megabytes", played.peak_megabytes)


def memory(bench: Bench) -> None:
    hours = 8
    project, film = trained_project(bench, "memory"), film_of(bench, hours * 3600, 180, 100)
    resident: list[list[float]] = [[] for _ in range(hours + 1)]
    start = time.perf_counter()
    for line, process in watch(bench, project, [Broadcast(film, bench.scratch / "long.jsonl", 10, math.inf)]):
        if line["time"] % 60 == 0 and line["time"] < hours * 3600 - 600:
            resident[line["time"] // 3600].append(megabytes_of(process, "VmRSS"))
    bench.show("eight hours replayed, times real time", hours * 3600 / (time.perf_counter() - start))
    second, last = float(np.median(resident[1])), float(np.median(resident[hours - 1]))
    bench.show("megabytes in the second hour", second)
    bench.show("megabytes in the eighth", last)
    bench.show("the one over the other", last / second, most=1.1)


def strong_bursts(chat: Path) -> tuple[list[int], float]:
    """Where they start, and the chat's hours. Raw counts alone decide, so that the detector has no say in it.

    A burst is 10 s with at least 20 comments and three times the rate of the two minutes before. It starts at the
    second that makes its excess least likely to be chance.
    """
    before = np.r_[0, np.cumsum(np.bincount([int(row[0]) for row in read_chat(chat) if row[0] >= 0]))]
    starts: list[int] = []
    for second in range(120, len(before) - 30):
        rate = max((before[second] - before[second - 120]) / 120, 0.1)
        if before[second + 10] - before[second] >= max(30 * rate, 20) and (not starts or second > starts[-1] + 60):
            candidates = np.arange(second - 5, second + 10)
            seen, expected = before[second + 15] - before[candidates], rate * (second + 15 - candidates)
            deviance = np.where(seen > expected, seen * np.log(np.maximum(seen, 1) / expected) - seen + expected, 0)
            starts.append(int(candidates[np.argmax(deviance)]))
    return starts, len(before) / 3600


def alerts(bench: Bench) -> None:
    """An alert is false if the analysis with hindsight finds no moment there."""
    sets = {name: sorted((DATA / "highlights" / name).iterdir()) for name in ("lol", "dota")}
    for name, chats in {**sets, "lottery": [DATA / "lottery-stream.csv"]}.items():
        waits: list[float] = []
        hours = raised = false = 0.0
        for chat in chats:
            project = Path(tempfile.mkdtemp(dir=bench.scratch)) / "alerts.uproar"
            output = bench.uproar("watch", project, chat, "--json", "--fixed", "--idle-exit", "0.3").output
            told = [line["moment"] for line in map(json.loads, output.splitlines()) if "moment" in line]
            starts, length = strong_bursts(chat)
            waits += [min([m["raised"] - at for m in told if m["raised"] > at - 20] or [math.inf]) for at in starts]
            moments = [moment for moment in bench.scan(chat)["moments"] if moment["kind"] == "reaction"]
            times = [moment["raised"] for moment in told if moment["kind"] == "reaction"]
            false += sum(all(not m["start"] - 5 <= at <= m["end"] + 35 for m in moments) for at in times)
            hours, raised = hours + length, raised + len(times)
        bench.show(f"{name}: strong bursts", len(waits))
        bench.show("  seconds of stream from the start to the alert, median", float(np.median(waits)), most=8)
        bench.show("  percent told within 8 s", 100 * float(np.mean(np.array(waits) <= 8)))
        bench.show("  percent told within 15 s", 100 * float(np.mean(np.array(waits) <= 15)))
        bench.show("  alerts an hour", raised / hours)
        bench.show("  false alerts an hour", false / hours)
