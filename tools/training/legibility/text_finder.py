"""The network that maps text, and what hides or spoils it, on a reduced view of the page."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from docinspect.engine.captures.legibility.text_map import CELL, MAPS, SURE_TEXT, network_input
from docinspect.engine.io.images import Pixels, to_grey
from tools.training.captures.damage import blemished, shown_through, spoilt
from tools.training.fitting import fit
from tools.training.legibility.start import start_from
from tools.training.legibility.views import View
from tools.training.networks import ANY_BATCH, ANY_SIZE, Residual, export, layer
from tools.training.pictures import log_uniform, to_bytes

_BATCH = 8
_RATE = 2.5e-3
_CROP = 36  # cells
_USUAL_LOG_SIZE = 2.2
_SHOWN_THROUGH_SHARE, _BLEMISHED_SHARE = 0.3, 0.6
_DAMAGED_SHARE = 0.4  # of the crops whose print is clear
_CLEAR_INK = 0.75  # of the paper's brightness, or darker
_GREY_SHARE = 0.15  # of the views: photos may come without colour


class TextFinder(nn.Module):
    """A U of plain convolutions, down to 1/32 of the view and back up to 1/8."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(4, 32, 4, kernel=4), layer(32, 40, 2))
        self.middle = nn.Sequential(layer(40, 64, 2), Residual(64))
        self.coarse = nn.Sequential(layer(64, 64, 2), Residual(64), Residual(64), Residual(64))
        self.to_fine = layer(64, 40, kernel=1)
        self.head = nn.Sequential(Residual(40), nn.Conv2d(40, len(MAPS), 1))
        self.head[-1].bias.data.fill_(-5)  # defects are rare

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        fine = self.fine(planes.contiguous(memory_format=torch.channels_last))
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2.0)
        return self.head(fine + functional.interpolate(self.to_fine(middle), scale_factor=2.0))


class _InOwnUnits(nn.Module):
    def forward(self, raw: torch.Tensor) -> torch.Tensor:
        shares = raw.sigmoid()
        return torch.cat([shares[:, :1], raw[:, 1:2] + _USUAL_LOG_SIZE, shares[:, 2:]], dim=1)


def train(views: Sequence[View], steps: int, seed: int, start: Path, path: Path) -> None:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)

    def next_batch() -> tuple[np.ndarray, np.ndarray]:
        crops = [_crop(rng, views[index]) for index in rng.integers(len(views), size=_BATCH)]
        planes, maps = zip(*crops, strict=True)
        return np.array(planes), np.array(maps)

    network = TextFinder()
    start_from(network, start, torch.cat([torch.tensor(next_batch()[0]) for _ in range(6)]))
    fit(network, next_batch, _losses, steps, rate=_RATE)
    model = nn.Sequential(network, _InOwnUnits())
    export(model, torch.zeros(1, 4, 64, 64), "maps", path, ANY_BATCH | ANY_SIZE)


def _crop(rng: np.random.Generator, view: View) -> tuple[np.ndarray, np.ndarray]:
    top, left = rng.integers(view.maps.shape[1] - _CROP + 1, size=2)
    maps = view.maps[:, top : top + _CROP, left : left + _CROP].astype(np.float32)
    photo = view.photo[top * CELL : (top + _CROP) * CELL, left * CELL : (left + _CROP) * CELL]
    photo = _marred(rng, photo, dict(zip(MAPS, maps, strict=True)))
    tones = np.linspace(0, 1, 256) ** log_uniform(rng, 0.7, 1.6) * 255 * rng.uniform(0.8, 1.15)
    photo = cv2.LUT(photo, tones.clip(0, 255).round().astype(np.uint8))
    if rng.random() < _GREY_SHARE:
        photo = to_grey(photo)
    if rng.random() < 0.5:
        photo, maps = cv2.flip(photo, 1), maps[:, :, ::-1]
    if rng.random() < 0.3:
        photo, maps = cv2.flip(photo, 0), maps[:, ::-1]
    if photo.ndim == 3 and rng.random() < 0.3:  # cameras exaggerate colours, or mute them
        grey = cv2.cvtColor(to_grey(photo), cv2.COLOR_GRAY2RGB)
        saturation = log_uniform(rng, 0.5, 1.6)
        photo = cv2.addWeighted(photo, saturation, grey, 1 - saturation, 0)
    return network_input(photo), maps


def _marred(rng: np.random.Generator, photo: Pixels, maps: dict[str, np.ndarray]) -> Pixels:
    """Add damage and harmless blemishes, new at each showing, and mark the damage in `maps`."""
    is_clear = (maps["text"] > SURE_TEXT) & (maps["glare"] + maps["object"] + maps["damaged"] < 0.1)
    if not is_clear.any():
        return photo
    row, column = rng.choice(np.argwhere(is_clear))
    type_size = float(np.exp(maps["log_size"][row, column]).clip(4, 24))
    if rng.random() < _SHOWN_THROUGH_SHARE:
        photo = shown_through(rng, photo, type_size)
    if rng.random() < _BLEMISHED_SHARE:
        photo = blemished(rng, photo, rng.uniform(0, len(photo), 2).tolist(), type_size)
    centre = float(column + 0.5) * CELL, float(row + 0.5) * CELL
    around = cv2.getRectSubPix(to_grey(photo), (3 * CELL, 3 * CELL), centre)
    darkest, usual, lightest = np.quantile(around, (0.03, 0.5, 0.97))
    is_plain_print = darkest < _CLEAR_INK * lightest and usual > (darkest + lightest) / 2
    if is_plain_print and rng.random() < _DAMAGED_SHARE:
        grain = photo - cv2.medianBlur(photo, 3).astype(np.float32)
        photo, area = spoilt(rng, photo, centre, type_size)
        # Without the camera's grain, the area would be too easy to find.
        photo = to_bytes(photo + area[..., None] * np.roll(grain, 99, (0, 1)).clip(-1.5, 1.5))
        among_words = np.minimum(1, 2.5 * cv2.GaussianBlur(maps["text"], (3, 3), 0.55))
        by_cell = cv2.resize(area, among_words.shape, interpolation=cv2.INTER_AREA)
        np.maximum(maps["damaged"], by_cell * among_words, out=maps["damaged"])
    return photo


def _losses(raw: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    errors = functional.binary_cross_entropy_with_logits(raw, truth, reduction="none")
    error, true = (dict(zip(MAPS, each.unbind(1), strict=True)) for each in (errors, truth))
    on_text = true["text"] / (true["text"].sum() + 1)
    near_text = functional.max_pool2d(true["text"], 5, 1, 2)
    size = functional.smooth_l1_loss(
        raw[:, 1] + _USUAL_LOG_SIZE, true["log_size"], reduction="none", beta=0.1
    )

    def rare(name: str, weight: float) -> torch.Tensor:
        return weight * (error[name] * (1 + true[name])).mean()

    return torch.stack(
        [
            2 * error["text"].mean(),
            0.7 * (size * on_text).sum(),
            0.6 * (error["creases"] * on_text).sum(),
            rare("glare", 5),
            (error["shadow"] * (0.1 + near_text)).mean(),
            rare("object", 3),
            rare("covered", 5),
            rare("damaged", 7),
        ]
    )
