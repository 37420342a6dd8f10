"""The video networks against peer.py, the error of 16 bits, and the paper's filters."""

import os
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

import networks
import numpy as np
import torch
from common import DATA, SHARED, Bench, run, write_chat
from speed import film_for_window
from videos import write_action_video

PEER = SHARED / "peer/peer.py"
VIDEOS = sorted((DATA / "video").glob("*"))
FILTERS = ("none", "l1-upper", "l1-lower", "l1", "adg", "all", "ados")


def weights_of(bench: Bench, name: str) -> Path:
    """Real ones for I3D, and seeded ones for X3D-S, whose speed does not depend on them."""
    path = bench.scratch / f"{name}.pyth"
    if not path.exists():
        state = networks.inflated_resnet() if name == "i3d" else networks.seeded(name).state_dict()
        torch.save({"model_state": state}, path)
    return path


def probe(bench: Bench, command: str, name: str, argument: str | Path) -> Any:  # noqa: ANN401
    return run(bench.programs / "bench_backbone", command, weights_of(bench, name), argument).json()


@contextmanager
def setting(**variables: str) -> Iterator[None]:
    with mock.patch.dict(os.environ, variables):
        yield


def instruction_sets() -> Iterator[str]:
    """The cap applies to the peer too."""
    yield ""
    if torch.backends.cpu.get_cpu_capability() == "AVX2":
        print("  this processor has no more than AVX2, so the figures above are also those with the cap")
        return
    with setting(ONEDNN_MAX_CPU_ISA="AVX2", UPROAR_DEVICE="cpu"):
        yield "AVX2, "


def network(bench: Bench) -> None:
    for cap in instruction_sets():
        peer = statistics.median(run(sys.executable, PEER, "backbone").json()["ms_per_segment"] for _ in range(3))
        bench.show(f"{cap}peer.py backbone, milliseconds a segment", peer)
        with setting(UPROAR_PRECISION="fp32"):
            for lanes, how in [("0", ""), ("1", ", one segment at a time")]:
                ours = probe(bench, "speed", "i3d", lanes)["ms_per_segment"]
                bench.show(f"{cap}I3D in fp32{how}: milliseconds", ours)
                bench.show("  times the peer", peer / ours, least=None if cap else 2.4)
        with setting(UPROAR_PRECISION="bf16"):
            usual = probe(bench, "speed", "i3d", "0")
        if usual["reduced"]:
            bench.show(f"{cap}I3D in {'half, on the GPU' if usual['device'] else 'bf16'}", usual["ms_per_segment"])
            bench.show("  times the peer", peer / usual["ms_per_segment"], least=4)
        elif not cap:
            print("  not measured: this processor has no bf16")
        bench.show(f"{cap}X3D-S: milliseconds", probe(bench, "speed", "x3d", "0")["ms_per_segment"])


def whole_scan(bench: Bench) -> None:
    """Start-up is what a scan of the first half second takes, which has no segment. The peer's is left out too."""
    for cap in instruction_sets():
        cases = [("I3D in fp32", "i3d", "fp32", None), ("X3D-S", "x3d", "", None if cap else 6.0)]
        with setting(UPROAR_PRECISION="bf16"):
            if probe(bench, "speed", "x3d", "0")["reduced"]:
                cases.append(("I3D in 16 bits", "i3d", "bf16", 3.5))
        for video in VIDEOS:
            peer = run(sys.executable, PEER, "video", video).json()["seconds"]
            bench.show(f"{cap}{video.name}: peer.py video, seconds", peer)
            for title, name, bits, least in cases:
                with setting(UPROAR_PRECISION=bits):
                    bench.show("    times the peer", peer / timed_scan(bench, title, name, video), least=least)


def timed_scan(bench: Bench, title: str, name: str, video: Path) -> float:
    opening = bench.scratch / "opening.mp4"
    run(*"ffmpeg -v error -y -i".split(), video, *"-t 0.5 -an".split(), opening)
    options: list[str | Path] = ["--weights", weights_of(bench, name), "--json"]
    start_up = min(bench.uproar("scan", opening, *options).seconds for _ in range(3))
    scans = [bench.uproar("scan", video, *options) for _ in range(3)]
    seconds = statistics.median(scan.seconds for scan in scans) - start_up
    bench.show(f"  {title}: seconds, after {start_up:.1f} of start-up", seconds)
    stages = probe(bench, "stages", name, video)
    print("      " + ", ".join(f"{stage} {part / sum(stages.values()):.0%}" for stage, part in stages.items()))
    bench.show("    peak megabytes", scans[0].peak_megabytes, most=1500)
    return seconds


def window(bench: Bench) -> None:
    film = film_for_window(bench)
    for name in ("x3d", "i3d"):
        project = bench.scratch / name / "bench.uproar"
        project.parent.mkdir()
        bench.uproar("add", project, write_chat(project.with_name("other.csv"), [(1, "ann", "hello")]))
        bench.uproar("backbones", project, "--weights", weights_of(bench, name), "--use", name)
        played = run(bench.programs / "bench_window", film, project.parent)
        result = played.json()
        bench.show(f"{name}: 1080p30 frames dropped while it watches, percent", result["dropped_percent"], most=2)
        bench.show("  longest wait between two paints, milliseconds", result["longest_pause_ms"])
        bench.show("  seconds of video analysed during 30 s of playback", result["analysed"], least=1)
        bench.show("  peak megabytes", played.peak_megabytes, most=1500)


def joined_videos(bench: Bench) -> Path:
    path = bench.scratch / "both.mp4"
    graph = "[0:v]scale=640:360,setsar=1[a];[1:v]scale=640:360,setsar=1[b];[a][b]concat"
    run(*"ffmpeg -v error -y -i".split(), VIDEOS[0], "-i", VIDEOS[1], "-filter_complex", graph, "-an", path)
    return path


def precision(bench: Bench) -> None:
    """16 bits may be a default only while they move RE_I by under 2% of its standard deviation."""
    for video in [*VIDEOS, joined_videos(bench)]:
        print(f"  {video.name}: RMS shift of RE_I, percent of its standard deviation")
        results = probe(bench, "precision", "i3d", video)
        exact = results.pop("fp32")
        for name, curves in results.items():
            for predictor, curve in curves.items():
                shift = np.mean(np.subtract(curve, exact[predictor]) ** 2) ** 0.5
                title = f"  {name}, {predictor} ({shift:.4f} on the timeline)"
                bench.show(title, 100 * shift / np.std(exact[predictor]), most=2 if name.startswith("half") else None)


def filters(bench: Bench) -> None:
    spans = [(start, start + 12) for start in range(200, 7000, 270)]
    synthetic = write_action_video(bench.scratch / "action.mp4", 7200, spans, "burst", 1)
    cases: list[tuple[str, list[str | Path]]] = [
        ("I3D on both real videos", [joined_videos(bench), "--weights", weights_of(bench, "i3d")]),
        ("motion on two synthetic hours", [synthetic]),
    ]
    for title, arguments in cases:
        print(f"  {title}")
        for name in FILTERS:
            scan = bench.uproar("scan", *arguments, "--decide", "--filter", name, "--json").json()
            segments = sum(scan["decided_by"].values())
            bench.show(f"  {name}: percent filtered", 100 * (1 - scan["decided_by"]["exact"] / segments))
            bench.show("    microseconds a segment", 1e6 * scan["deciding_seconds"] / segments)
