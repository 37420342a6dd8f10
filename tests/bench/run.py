"""./dev bench [NAMES]: prints each figure beside its target, and fails if one is missed."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import backbones
import detection
import imports
import labels
import learning
import library
import live
import speed
import tenfold
import weak
from common import SHARED, Bench

# Each with whether it reads ../shared.
BENCHMARKS: dict[str, tuple[Callable[[Bench], None], bool]] = {
    "video": (speed.video, True),
    "network": (backbones.network, True),
    "network-scan": (backbones.whole_scan, True),
    "network-window": (backbones.window, False),
    "precision": (backbones.precision, True),
    "filters": (backbones.filters, True),
    "chat": (speed.chat, False),
    "import": (imports.chat, False),
    "import-video": (imports.video, False),
    "training": (speed.training, True),
    "memory": (speed.memory, False),
    "window": (speed.window, False),
    "labels": (labels.large_project, False),
    "library": (library.large_library, True),
    "tenfold": (tenfold.commands, True),
    "start": (tenfold.start, False),
    "highlights": (detection.highlights, True),
    "false-moments": (detection.false_moments, True),
    "slow-chats": (detection.slow_chats, True),
    "noise": (learning.noise, True),
    "pictures": (detection.pictures, True),
    "folds": (learning.cross_validation, True),
    "few-labels": (learning.few_labels, True),
    "next": (learning.next_stretches, True),
    "drift": (learning.change_of_audience, True),
    "retrain": (learning.training_time, True),
    "mil": (weak.crimes, True),
    "mil-step": (weak.step, False),
    "weak-labels": (weak.highlights, True),
    "live": (live.latency, True),
    "live-six": (live.six_streams, True),
    "live-window": (live.window, True),
    "live-memory": (live.memory, True),
    "live-alerts": (live.alerts, True),
}


def main() -> int:
    programs, *names = sys.argv[1:]
    if not set(names) <= set(BENCHMARKS):
        sys.exit(f"The benchmarks are: {', '.join(BENCHMARKS)}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(programs), Path(scratch))
        for name in names or BENCHMARKS:
            measure, needs_shared = BENCHMARKS[name]
            print(name, flush=True)
            if needs_shared and not SHARED.is_dir():
                print("  skipped: ../shared is missing")
            else:
                measure(bench)
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
