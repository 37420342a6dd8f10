"""A loopback HTTP-FLV server with a growing chat file, which knows when it sent what."""

import json
import socket
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

WORDS = ("LUL", "what a play", "gg", "no way", "hello chat", "哈哈哈", "is this live", "Kappa")


def tags_in(film: Path) -> Iterator[tuple[float, bytes]]:
    """The header and each tag, with its time in seconds."""
    with film.open("rb") as file:
        yield 0.0, file.read(13)
        while head := file.read(11):
            milliseconds = int.from_bytes(head[7:8] + head[4:7])
            yield milliseconds / 1000, head + file.read(int.from_bytes(head[1:4]) + 4)


class Broadcast:
    """Sends an FLV and a synthetic chat once someone connects. The first `backlog` seconds go as fast as they can."""

    def __init__(self, film: Path, chat: Path | None, rate: float = 20, backlog: float = 0) -> None:
        self.film, self.chat, self.rate, self.backlog = film, chat, rate, backlog
        self.server = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self.server.getsockname()[1]}/live.flv"
        self.sent: list[tuple[float, float]] = []  # a time in the stream, and when all before it had been sent
        if chat:
            chat.touch()
        threading.Thread(target=self.send, daemon=True).start()

    def when_sent(self, seconds: float) -> float:
        times, moments = zip(*self.sent, strict=True)
        return float(moments[min(int(np.searchsorted(times, seconds)), len(times) - 1)])

    def send(self) -> None:
        random = np.random.default_rng(1)
        said = 0.0
        client, _ = self.server.accept()
        self.server.close()
        with client, (self.chat or Path("/dev/null")).open("a", encoding="utf-8") as chat:
            client.recv(4096)
            client.sendall(b"HTTP/1.0 200 OK\r\n\r\n")
            start = None
            for seconds, tag in tags_in(self.film):
                if seconds >= self.backlog:
                    start = start or time.perf_counter() - seconds
                    time.sleep(max(0, start + seconds - time.perf_counter()))
                while self.chat and said < seconds:
                    item = {"message": WORDS[random.integers(len(WORDS))], "author": f"u{random.integers(50_000)}"}
                    chat.write(json.dumps({"time_in_seconds": round(said, 3), **item}) + "\n")
                    said += random.exponential(1 / self.rate)
                chat.flush()
                try:
                    client.sendall(tag)
                except OSError:
                    return
                if start and (not self.sent or seconds > self.sent[-1][0]):
                    self.sent.append((seconds, time.perf_counter()))
