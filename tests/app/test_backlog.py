"""The recipe of docs/backlog.md, run as it stands there, against one run. The recordings are synthetic."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1))


class Backlog(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "streams").mkdir()
        for seed, name in enumerate(("monday", "tuesday's show", "周三")):
            rng, stem = random.Random(seed), self.folder / "streams" / name
            burst = [rng.uniform(100 + 30 * seed, 112 + 30 * seed) for _ in range(120)]
            times = sorted(burst + [rng.uniform(0, 240) for _ in range(240)])
            rows = [f"{time:.2f},u{rng.randrange(999)},wow {rng.randrange(99)}" for time in times]
            stem.with_suffix(".csv").write_text("\n".join(["time,user,text", *rows]))
            picture = f"life=size=64x36:rate=5:seed={seed}"
            self.run_there("ffmpeg", "-f", "lavfi", "-i", picture, "-t", "240", "-pix_fmt", "yuv420p", f"{stem}.mp4")

    def run_there(self, *command):
        environment = os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}", "HOME": str(self.folder)}
        done = subprocess.run(command, capture_output=True, text=True, cwd=self.folder, env=environment, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def contents_of(self, project):
        recordings = json.loads(self.run_there(PROGRAM, "analyze", project, "--json"))["recordings"]
        return {
            one["name"]: (one | {"id": None}, self.run_there(PROGRAM, "review", project, one["name"], "--json"))
            for one in recordings
        }

    def test_parallel_and_merge_give_the_project_of_one_run(self):
        page = (Path(__file__).parents[2] / "docs/backlog.md").read_text()
        self.run_there("bash", "-ec", re.findall(r"(?s)```sh\n(.*?)```", page)[0])
        self.run_there(PROGRAM, "add", "one.uproar", "streams")
        expected = self.contents_of("one.uproar")
        self.assertTrue(len(expected) == 3 and all(one["moments"] > 0 for one, _ in expected.values()))
        cached = set((self.folder / "backlog.uproar-cache").iterdir())
        self.assertEqual(self.contents_of("backlog.uproar"), expected)
        self.assertEqual(set((self.folder / "backlog.uproar-cache").iterdir()), cached)  # nothing was computed again


if __name__ == "__main__":
    unittest.main()
