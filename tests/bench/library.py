"""An analyst's library: 200 recordings and ten million comments."""

import os
import random
import shutil

from common import DATA, Bench, read_chat, run, write_chat

RECORDINGS = 200
COMMENTS = 50_000
HOURS = 4
ENCODING = ("-c:v", "libx264", "-preset", "veryfast", "-crf", "19", "-c:a", "aac")


def large_library(bench: Bench) -> None:
    """Real chats, Chinese and English, strung together at random into synthetic recordings of four hours."""
    rng = random.Random(8)
    chats = [
        read_chat(path) for path in [DATA / "lottery-stream.csv", *sorted((DATA / "highlights" / "lol").glob("*.csv"))]
    ]
    folder = bench.scratch / "library"
    folder.mkdir()
    for index in range(RECORDINGS):
        rows: list[tuple[float, str, str]] = []
        while len(rows) < COMMENTS:
            start = rows[-1][0] if rows else 0
            rows += [
                (start + time, user, text)
                for time, user, text in rng.choice([chats[0], rng.choice(chats)])[rng.randrange(200) :]
            ]
        scale = HOURS * 3600 / rows[COMMENTS - 1][0]
        write_chat(folder / f"{index:03}.csv", [(time * scale, user, text) for time, user, text in rows[:COMMENTS]])
    film = folder / f"{RECORDINGS - 1:03}.mp4"
    run("ffmpeg", "-stream_loop", str(HOURS * 60 - 1), "-i", DATA / "video" / "game-720p-h264.mp4", "-c", "copy", film)
    project = bench.scratch / "library.uproar"
    bench.show("seconds to add them", bench.uproar("add", project, folder).seconds)
    bench.show("seconds to analyse them, with four hours of 720p", bench.uproar("analyze", project).seconds)
    searched = bench.uproar("search", project, "可爱", "--count", "0")
    bench.show("seconds for `search` over all, with start-up", searched.seconds)

    if "DISPLAY" not in os.environ:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    window = run(bench.programs / "bench_library", project)
    figures = window.json()
    for name, words, figure, most in (
        ("library", "the library with all its sparklines", "worst", None),
        ("open", "opening a recording, the median", "median", 500),
        ("open", "the same, the worst, which has the video", "worst", 500),
        ("storyboard", "the first storyboard of four hours", "worst", None),
        ("search", "a search of all recordings, the median", "median", 200),
        ("search", "the same, the worst", "worst", 200),
        ("paint", "a whole paint of the timeline with nine more lanes", "median", 4),
        ("hover", "a cached hover preview, the worst", "worst", 30),
        ("exact_frame", "the exact frame after it", "median", None),
        ("verdict", "a verdict, until the next moment plays", "median", None),
        ("export", "an HTML report of fifteen moments", "worst", None),
    ):
        bench.show(f"{words}, ms", figures[name][figure], most=most)
    for name, blocked in figures["blocks"].items():
        bench.show(f"longest block of the GUI thread: {name}, ms", blocked, most=50)
    bench.show("peak megabytes", window.peak_megabytes, most=1500)

    for form, options in (("clips", []), ("clips", ["--copy"]), ("clips", ["--bullets"]), ("pdf", [])):
        output = bench.scratch / ("clips" if form == "clips" else "report.pdf")
        done = bench.uproar(
            "export", project, "--recording", film.stem, "--format", form, *options, "--output", output, "--json"
        )
        bench.show(f"seconds to export {' '.join([form, *options])}", done.seconds)
        if form == "clips":
            clips = done.json()["clips"]
            bench.show("  times real time", sum(clip["end"] - clip["start"] for clip in clips) / done.seconds)
            shutil.rmtree(output)
        if form == "clips" and not options:
            peer = sum(
                run(
                    "ffmpeg",
                    "-y",
                    "-ss",
                    str(clip["start"]),
                    "-to",
                    str(clip["end"]),
                    "-i",
                    film,
                    *ENCODING,
                    bench.scratch / "peer.mp4",
                ).seconds
                for clip in clips
            )
            bench.show("  times as fast as ffmpeg with the same settings", peer / done.seconds)
