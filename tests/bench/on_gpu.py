"""on_gpu.py PROGRAMS PEER_FOLDER: core/neural on a GPU, beside peer.py's networks moved to the same GPU.

It needs only the stand-alone build of core/neural, and PyTorch.
"""

import argparse
import importlib
import statistics
import subprocess
import sys
import time
from pathlib import Path

import torch


@torch.inference_mode()
def milliseconds_a_segment(net: torch.nn.Module, batch: int, precision: torch.dtype) -> float:
    """From bytes on the host to distributions on the host, as in `peer.py video`."""
    net, clips, times = net.to("cuda", precision), torch.full((batch, 3, 8, 224, 224), 200, dtype=torch.uint8), []
    for _ in range(30):
        start = time.perf_counter()
        net(((clips / 255 - 0.45) / 0.225).to("cuda", precision)).softmax(1).cpu()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times) / batch


def main() -> None:
    programs = Path(sys.argv[1])
    sys.path.append(sys.argv[2])
    peer = importlib.import_module("peer")
    print(torch.cuda.get_device_name())
    networks = [["bench_gpu", net, precision] for net in ("i3d", "x3d") for precision in ("half", "fp32")]
    for name, *arguments in (*networks, ["bench_training"], ["bench_training", "cuda"]):
        print(name, *arguments, subprocess.check_output([programs / name, *arguments], text=True), end="")
    print("peer's I3D, one segment in fp32:", milliseconds_a_segment(peer.i3d_r50(), 1, torch.float32))
    print("peer's I3D, 16 segments in half:", milliseconds_a_segment(peer.i3d_r50(), 16, torch.float16))
    with torch.device("cuda"):
        print("peer's training:", peer.time_train(argparse.Namespace(segments=7200, d2=128, h1=128, h2=64, batch=128)))


if __name__ == "__main__":
    main()
