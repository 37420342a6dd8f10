"""What the benchmarks share: running programs, and printing figures beside their targets."""

import csv
import gzip
import json
import re
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SHARED = Path(__file__).resolve().parents[3] / "shared"
DATA = SHARED / "data"


@dataclass
class Run:
    output: str
    seconds: float
    peak_megabytes: float

    def json(self) -> Any:  # noqa: ANN401
        return json.loads(self.output)


def run(*command: str | Path) -> Run:
    start = time.perf_counter()
    peak_kilobytes = 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        while True:
            try:
                output, _ = process.communicate(timeout=0.05)
                break
            except subprocess.TimeoutExpired:
                # Not ru_maxrss, which starts from this script's own size.
                if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                    peak_kilobytes = int(peak[1])
    if process.returncode != 0:
        raise RuntimeError(f"failed: {' '.join(map(str, command))}")
    return Run(output, time.perf_counter() - start, peak_kilobytes / 1024)


@dataclass
class Bench:
    programs: Path
    scratch: Path
    missed: int = 0

    def uproar(self, *arguments: str | Path) -> Run:
        return run(self.programs / "uproar", *arguments)

    def scan(self, chat: Path, video: Path | None = None) -> dict[str, Any]:
        result: dict[str, Any] = self.uproar("scan", *([video] if video else []), "--chat", chat, "--json").json()
        return result

    def show(self, name: str, value: float, *, least: float | None = None, most: float | None = None) -> None:
        verdict = ""
        if least is not None or most is not None:
            met = (least is None or value >= least) and (most is None or value <= most)
            self.missed += not met
            target = f"at least {least}" if least is not None else f"at most {most}"
            verdict = f"{'ok    ' if met else 'MISSED'} {target}"
        print(f"  {name:<66} {value:>9.{0 if float(value).is_integer() or value > 999 else 3}f}  {verdict}", flush=True)


def write_chat(path: Path, rows: Sequence[tuple[float, str, str]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("time", "user", "text"), *((f"{t:.3f}", user, text) for t, user, text in rows)])
    return path


def read_chat(path: Path) -> list[tuple[float, str, str]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", newline="", encoding="utf-8") as file:
        return [(float(row["time"]), row.get("user", ""), row["text"]) for row in csv.DictReader(file)]
