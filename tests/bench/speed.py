"""Speed and memory, as ratios to a peer in the same run where there is one. Generated inputs are synthetic."""

import os
import random
import statistics
import sys
import tempfile
from pathlib import Path

from common import DATA, SHARED, Bench, run, write_chat

REPEATS = 5


def synthetic_chat(path: Path, comments: int, seconds: float) -> Path:
    """English-like and Chinese comments from a large vocabulary, a tenth of them in bursts."""
    draw = random.Random(1)
    words = ["".join(draw.choices("etaoinshrdlucmfw", k=draw.randint(2, 8))) for _ in range(5_000)]
    words += ["".join(chr(0x4E00 + draw.randrange(3_000)) for _ in range(draw.randint(2, 6))) for _ in range(5_000)]
    bursts = [draw.uniform(0, seconds - 20) for _ in range(int(seconds / 300) + 1)]
    rows = [
        (
            draw.choice(bursts) + draw.uniform(0, 15),
            f"u{draw.randrange(20_000)}",
            draw.choice(["LUL", "哈哈哈", "😂😂"]),
        )
        if index % 10 == 0
        else (
            draw.uniform(0, seconds),
            f"u{draw.randrange(20_000)}",
            " ".join(draw.choices(words, k=draw.randint(1, 5))),
        )
        for index in range(comments)
    ]
    return write_chat(path, sorted(rows))


def test_pattern(path: Path, size: str, rate: int, seconds: int, loops: int) -> Path:
    clip = path.with_name("clip.mp4")
    sources = f"-f lavfi -i testsrc2=size={size}:rate={rate} -f lavfi -i sine -t {seconds} -preset veryfast"
    run(*f"ffmpeg -v error -y {sources} -pix_fmt yuv420p".split(), clip)
    run(*f"ffmpeg -v error -y -stream_loop {loops - 1} -i".split(), clip, "-c", "copy", path)
    return path


def video(bench: Bench) -> None:
    start_up = min(bench.uproar("--version").seconds for _ in range(REPEATS))
    peer_start_up = min(run("ffmpeg", "-version").seconds for _ in range(REPEATS))
    bench.show("start-up, seconds", start_up)
    for path in sorted((DATA / "video").iterdir()):
        ratios = [
            (bench.uproar("scan", path, "--json").seconds - start_up)
            / (run("ffmpeg", "-i", path, "-an", "-f", "null", "-").seconds - peer_start_up)
            for _ in range(REPEATS)
        ]
        bench.show(f"{path.name}: scan over ffmpeg's decoding", statistics.median(ratios), most=1.2)


def chat(bench: Bench) -> None:
    for comments, hours, most in [(100_000, 4, 5), (1_000_000, 40, None)]:
        path = synthetic_chat(bench.scratch / "chat.csv", comments, hours * 3600)
        seconds = statistics.median(bench.uproar("scan", "--chat", path, "--json").seconds for _ in range(3))
        bench.show(f"{hours} h, {comments:,} comments: seconds to fit and score", seconds, most=most)


def training(bench: Bench) -> None:
    commands: list[list[str | Path]] = [
        [bench.programs / "bench_training"],
        [sys.executable, SHARED / "peer/peer.py", "train"],
    ]
    pairs = [[run(*command).json()["sequences_per_second"] for command in commands] for _ in range(REPEATS)]
    ours, peer = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    bench.show("sequences a second", ours)
    bench.show("sequences a second of peer.py train", peer)
    bench.show("ratio", ours / peer, least=4)


def memory(bench: Bench) -> None:
    """The last case is as long, and has as many comments, as the limits allow."""
    for comments, hours in [(100_000, 4), (3_000_000, 167)]:
        path = synthetic_chat(bench.scratch / "chat.csv", comments, hours * 3600)
        film = bench.scratch / "long.mp4"
        run(
            *"ffmpeg -v error -y -f lavfi -i testsrc2=size=64x36:rate=1 -preset ultrafast -t".split(),
            str(hours * 3600),
            film,
        )
        result = bench.uproar("scan", film, "--chat", path, "--json")
        bench.show(f"{hours} h of video, {comments:,} comments: peak megabytes", result.peak_megabytes, most=1500)


def film_for_window(bench: Bench) -> Path:
    """The window then uses the display if there is one, and otherwise paints off screen."""
    if "DISPLAY" not in os.environ:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["XDG_CONFIG_HOME"] = str(bench.scratch)
    os.environ["XDG_DATA_HOME"] = str(bench.scratch)
    return test_pattern(bench.scratch / "stream.mp4", "1920x1080", 30, 10, 120)


def window(bench: Bench) -> None:
    film = film_for_window(bench)
    played = run(bench.programs / "bench_window", film, tempfile.mkdtemp(dir=bench.scratch))
    result = played.json()
    bench.show("seconds from opening to the first frame", result["first_frame"])
    bench.show("seconds from opening to the first timeline", result["first_timeline"])
    bench.show("bullets on screen, on average", result["bullets"], least=200)
    bench.show("seconds of video analysed during 30 s of playback", result["analysed"], least=1)
    bench.show("1080p30 frames dropped meanwhile, percent", result["dropped_percent"], most=2)
    bench.show("longest wait between two paints, milliseconds", result["longest_pause_ms"])
    bench.show("peak megabytes", played.peak_megabytes, most=1500)
    result = run(bench.programs / "bench_window", film, tempfile.mkdtemp(dir=bench.scratch), "train").json()
    bench.show("frames dropped while it also retrains, percent", result["dropped_percent"], most=2)
    bench.show("longest wait between two paints then, milliseconds", result["longest_pause_ms"])
