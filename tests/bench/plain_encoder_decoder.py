"""The peer of bench_mil: the same network, batch, dropout, loss and optimiser in plain PyTorch. Prints JSON."""

import json
import time

import torch
from torch import nn
from torch.nn import functional


class EncoderDecoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stages = nn.ModuleList(nn.Conv1d(a, b, 4) for a, b in ((256, 512), (512, 128), (128, 128), (128, 512)))
        self.last = nn.Linear(512, 1)
        self.skip = nn.Linear(512, 1, bias=False)

    def forward(self, bags: torch.Tensor) -> torch.Tensor:
        x = functional.dropout(bags, 0.5).mT
        for index, stage in enumerate(self.stages):
            if index >= 2:
                x = functional.interpolate(x, scale_factor=2)
            x = functional.leaky_relu(stage(functional.pad(x, (3, 0))))
            if index == 0:
                skipped = self.skip(x.mT)
            x = x / (x.abs().amax(1, keepdim=True) + 1e-5)
            if index < 2:
                x = functional.max_pool1d(x, 2, padding=1)[..., :-1]
            x = functional.dropout(x, 0.1)
        return torch.sigmoid((self.last(x.mT) + skipped)[..., 0])


def main() -> None:
    bags, net = torch.randn(600, 32, 256), EncoderDecoder()
    adam, times = torch.optim.Adam(net.parameters(), 3e-4), []
    for _ in range(5):
        start = time.perf_counter()
        for _ in range(10):
            anomalous, normal = net(bags[torch.randint(600, (60,))]).chunk(2)
            adam.zero_grad()
            (1 - anomalous.mean(1) + normal.mean(1) + 8e-5 * anomalous.sum(1)).mean().backward()
            adam.step()
        times.append((time.perf_counter() - start) / 10)
    print(json.dumps({"seconds": min(times)}))


if __name__ == "__main__":
    main()
