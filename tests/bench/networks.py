"""The makers' two networks from the pytorchvideo package, with seeded or with borrowed weights."""

import importlib
import sys
import warnings
from unittest import mock

import torch
from torch import nn

CLIPS = {"x3d": (13, 160), "i3d": (8, 224)}  # frames, side


def makers_network(name: str) -> nn.Module:
    """Its output is logits."""
    for module in ("torchvision", "torchvision.ops"):  # imported only for detection heads
        sys.modules.setdefault(module, mock.MagicMock())
    warnings.filterwarnings("ignore", "`torch.jit.script` is deprecated")
    hub = importlib.import_module("pytorchvideo.models.hub")
    network: nn.Module = (hub.x3d_s if name == "x3d" else hub.i3d_r50)(head_activation=None)
    return network.eval()


def random_clips(name: str, count: int) -> torch.Tensor:
    """Patches of colour under a little noise, so that norms fitted to them also suit pictures."""
    frames, side = CLIPS[name]
    patches = nn.functional.interpolate(2 * torch.randn(count, 3, 2, 5, 5), (frames, side, side)).clamp(-2, 2.4)
    return patches + 0.2 * torch.randn_like(patches)


@torch.no_grad()
def seeded(name: str) -> nn.Module:
    torch.manual_seed(0)
    network = makers_network(name)
    for key, layer in network.named_modules():
        if isinstance(layer, nn.BatchNorm3d):
            layer.momentum = 1.0
            layer.weight.uniform_(0.2, 0.8).mul_(0.3 if key.endswith("norm_c") else 1)
            layer.bias.normal_(0, 0.2)
        elif isinstance(layer, nn.Linear):
            layer.weight.normal_(0, 0.05)
        if isinstance(layer, nn.Linear | nn.Conv3d) and layer.bias is not None:
            layer.bias.normal_(0, 0.2)
    network.train()(random_clips(name, 2))  # gives the norms real statistics
    return network.eval()


def inflated_resnet() -> dict[str, torch.Tensor]:
    """I3D's state from ImageNet's ResNet-50, each kernel spread evenly over time, with its first 400 classes."""
    path = importlib.import_module("huggingface_hub").hf_hub_download("timm/resnet50.a1_in1k", "model.safetensors")
    flat = importlib.import_module("safetensors.torch").load_file(path)
    names = {"blocks.0.conv": "conv1", "blocks.0.norm": "bn1", "blocks.6.proj": "fc", ".res_blocks": ""}
    names |= {f"blocks.{stage}": f"layer{layer}" for layer, stage in enumerate((1, 3, 4, 5), 1)}
    names |= {"branch1_conv": "downsample.0", "branch1_norm": "downsample.1"}
    for number, letter in enumerate("abc", 1):
        names |= {f"branch2.conv_{letter}": f"conv{number}", f"branch2.norm_{letter}": f"bn{number}"}
    state = {}
    for key, wanted in makers_network("i3d").state_dict().items():
        source = key
        for theirs, borrowed in names.items():
            source = source.replace(theirs, borrowed)
        if wanted.dim() == 5:
            state[key] = flat[source][:, :, None].expand(wanted.shape) / wanted.shape[2]
        else:
            state[key] = flat[source][:400] if source.startswith("fc") else flat[source]
    return state
