"""./dev fuzz [NAMES]: gives each reader ten minutes of processor time under libFuzzer, ASan and UBSan."""

import os
import re
import resource
import shutil
import signal
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
SECONDS = int(os.environ.get("UPROAR_FUZZ_SECONDS", "600"))
# Samples that share a reader with another.
READER_OF = {"chatterino": "twitch-text", "chatdl-csv": "csv"}
SEEDS = sorted((TESTS / "core/chat/samples").iterdir()) + sorted((TESTS / "fuzz/seeds").iterdir())
READERS = [seed.name for seed in SEEDS if seed.name not in READER_OF] + ["checkpoint"]


def write_checkpoints(corpus: Path) -> None:
    import torch
    from safetensors.torch import save_file

    state = {"a": torch.ones(2, 3), "module.b": torch.ones(3, 2).half().t(), "c": torch.ones(4, 3).double()[1:3]}
    torch.save({"model_state": state, "epoch": 3}, corpus / "zip")
    torch.save(state, corpus / "legacy", _use_new_zipfile_serialization=False)
    torch.save(state, corpus / "protocol-4", _use_new_zipfile_serialization=False, pickle_protocol=4)
    save_file({key: tensor.contiguous().bfloat16() for key, tensor in state.items()}, corpus / "safetensors")


def fuzz(build: Path, reader: str) -> bool:
    corpus = build / "corpus" / reader
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in SEEDS:
        if READER_OF.get(seed.name, seed.name) == reader:
            shutil.copy(seed, corpus)
    if reader == "checkpoint":
        write_checkpoints(corpus)
    if reader == "vectors":
        (corpus / "binary").write_bytes(b"2 3\n" + b"".join(w + struct.pack("3f", 1, -2, 0.3) for w in (b"a ", b"b ")))

    log = build / f"{reader}.log"
    options = ["-timeout=25", "-max_len=8192", "-use_value_profile=1", f"-artifact_prefix={build}/{reader}-"]
    with log.open("w") as output:
        command: list[str | Path] = [build / "bin/fuzz_readers", *options, corpus]
        process = subprocess.Popen(command, stderr=output, env=os.environ | {"UPROAR_FUZZ": reader})
        resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (SECONDS, SECONDS + 10))
        lasted = process.wait() == -signal.SIGXCPU
    inputs, edges = re.findall(r"#(\d+)\s.*?cov: (\d+)", "#0 cov: 0\n" + log.read_text(errors="replace"))[-1]
    print(f"{reader:<16} {inputs:>10} inputs {edges:>6} edges  {'ok' if lasted else f'FAILED: see {log}'}", flush=True)
    return lasted


def main() -> int:
    build, *names = sys.argv[1:]
    if not set(names) <= set(READERS):
        sys.exit(f"The readers are: {', '.join(READERS)}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(lambda reader: fuzz(Path(build), reader), names or READERS))) else 1


if __name__ == "__main__":
    sys.exit(main())
