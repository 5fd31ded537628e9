"""DINOv2-small (Oquab et al., Apache 2.0): the general-purpose embedding that we compare with."""

from functools import cache

import numpy as np
import torch
from PIL import Image
from transformers import AutoModel

from docinspect.engine.io.images import Pixels

SIDE = 224
PATCH = 14

_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)


@cache
def load() -> torch.nn.Module:
    return AutoModel.from_pretrained("facebook/dinov2-small").eval()


def tokens(pixels: Pixels, side: int = SIDE) -> np.ndarray:
    """Return the class token, then one token a patch, row by row."""
    square = Image.fromarray(pixels).convert("RGB").resize((side, side), Image.Resampling.BICUBIC)
    batch = torch.from_numpy((np.asarray(square, np.float32) / 255 - _MEAN) / _DEVIATION)
    with torch.inference_mode():
        return load()(batch.permute(2, 0, 1)[None]).last_hidden_state[0].float().numpy()


def embed(pixels: Pixels) -> np.ndarray:
    """Return the mean of the tokens, at unit length."""
    mean = tokens(pixels).mean(axis=0)
    return mean / np.linalg.norm(mean)
