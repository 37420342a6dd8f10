"""Small synthetic videos whose action changes at chosen times."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

import numpy as np

WIDTH, HEIGHT, RATE = 64, 36, 8
STYLES = ("burst", "switch")


def write_action_video(path: Path, seconds: int, spans: Sequence[tuple[int, int]], style: str, seed: int) -> Path:
    """A square drifts over a noisy backdrop.

    In the style "burst" it dashes about for the length of each span. In "switch" it takes up a new place, size and pace
    at the start of each span, and keeps them.
    """
    random = np.random.default_rng(seed)
    backdrop = random.integers(50, 90, (HEIGHT, WIDTH), dtype=np.uint8)
    calm = np.array([32.0, 18.0, 5.0, 0.8])  # x, y, half the side, radians a second
    actions = np.tile(calm, (seconds, 1))
    for start, end in sorted(spans):
        action = [*random.uniform([14, 8, 3], [50, 28, 9]), random.uniform(3 if style == "burst" else 0.5, 7)]
        actions[start : end if style == "burst" else seconds] = action

    command = f"ffmpeg -v error -y -f rawvideo -pix_fmt gray -s {WIDTH}x{HEIGHT} -r {RATE} -i - -preset ultrafast"
    with subprocess.Popen([*command.split(), "-pix_fmt", "yuv420p", path], stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        for frame in range(seconds * RATE):
            x, y, half, pace = actions[frame // RATE]
            x += 8 * np.sin(pace * frame / RATE)
            picture = backdrop.copy()
            picture[max(0, int(y - half)) : int(y + half), max(0, int(x - half)) : int(x + half)] = 220
            ffmpeg.stdin.write(picture.tobytes())
    return path
