"""Even light and clear ink for a flat page.

The brightness of the bare paper is estimated everywhere, as if nothing were printed on it, and
divided out. Brightness is worked out at full resolution, and colour at half of it, as in a JPEG.
"""

import cv2
import numpy as np

from docinspect.engine.captures.preparation.surfaces import Surfaces
from docinspect.engine.io.images import Grey, Pixels, shrink, to_grey

_SMALL_EM = 10  # pixels: the light is worked out on a copy with type of this size
_SMALL_SIDES = 64, 1400  # the least and the most that this copy's longer side may be
_WIDEST_STROKE = 11  # pixels of that copy: anything darker and narrower is ink, not shadow
_DEEPEST_SHADOW = 0.15  # of the usual paper: brightening anything darker would only show noise

_SHARPENING = 1.8  # more reads blurred print better, and shows more grain
_SHARPENING_RADIUS = 0.085  # ems
_SMOOTHING_RADIUS = 0.033  # ems: grain this fine is not sharpened
_INK = 0.25  # of the paper's brightness: fainter ink is darkened towards this
_FAINTEST_INK = 0.14  # the share of the light that ink takes; less is show-through or grain
_MOST_GAMMA = 4

_TINTS = 6, 20  # of 255: ink with less colour than the first is grey, and past the second keeps all
_LAMP_SATURATIONS = 0.3, 0.6  # of the paper: between these, the lamp spoils ever more of the colour
_LEAST_COLOUR = 0.25  # the share that is kept under the worst lamp

_BLACK = 128  # anything darker is black in two tones
_MARK_DEPTH = 26  # grey levels: so is anything this much darker than its surroundings


def clean(
    page: Pixels, surfaces: Surfaces, em: float, scale: float, *, in_colour: bool = True
) -> Pixels:
    """White paper and dark ink, whatever the lamp and the shadows.

    `em` is in pixels, and `scale` is how much the photo was enlarged. Pictures, bands and logos
    keep their tones. What lies around the sheet is made white.
    """
    if max(page.shape[:2]) < _WIDEST_STROKE:
        return page if in_colour else to_grey(page)
    small = shrink(page, round(np.clip(max(page.shape[:2]) * _SMALL_EM / em, *_SMALL_SIDES)))
    paper = _bare_paper(small, surfaces.solid, surfaces.desk)
    brightness = cv2.max(_brightness(page, paper), _enlarged(surfaces.desk, page))
    grey = _toned(brightness, surfaces.solid, em, scale)
    if page.ndim == 2 or not in_colour:
        return grey
    red, blue = _colour(page, paper, surfaces.solid, surfaces.desk)
    return cv2.cvtColor(cv2.merge([grey, red, blue]), cv2.COLOR_YCrCb2RGB)


def black_white(page: Grey, em: float) -> Grey:
    """A clean page in two tones. Pale marks, such as pencil and a logo's edge, become black."""
    window = max(3, round(2.5 * em) | 1)
    is_unmarked = cv2.adaptiveThreshold(
        page, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, window, _MARK_DEPTH
    )
    return is_unmarked * (page >= _BLACK)


def _enlarged(shares: np.ndarray, picture: Pixels) -> Grey:
    """A coarse map from 0 to 1, as bytes at the size of a picture."""
    return cv2.resize(cv2.convertScaleAbs(shares, alpha=255), picture.shape[1::-1])


def _bare_paper(small: Pixels, solid: np.ndarray, desk: np.ndarray) -> Pixels:
    """How the page would look with nothing printed on it."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_WIDEST_STROKE, _WIDEST_STROKE))
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, disc), (3, 3))
    paper = np.maximum(paper, np.uint8(_DEEPEST_SHADOW * np.quantile(paper[::8, ::8], 0.6)))
    if not solid.any():
        return paper
    is_bare = cv2.dilate(np.maximum(solid, desk), np.ones((5, 5)))[::2, ::2] == 0
    coarse = cv2.resize(paper, is_bare.shape[::-1], interpolation=cv2.INTER_AREA)
    hidden = cv2.resize(_filled(coarse, is_bare), small.shape[1::-1])
    weights = cv2.resize(solid, small.shape[1::-1])
    return cv2.blendLinear(cv2.max(paper, hidden), paper, weights, 1 - weights)


def _filled(picture: Pixels, is_known: np.ndarray) -> Pixels:
    """Continue the known parts of a picture smoothly over the rest."""
    if is_known.mean() < 0.03:  # a page that is all picture is lit as its brightest part is
        return np.full_like(picture, min(255, 1.1 * np.quantile(picture, 0.99)))
    weights = is_known.astype(np.float32)
    layers = np.dstack([np.atleast_3d(picture) * weights[..., None], weights])
    # Each wider blur counts for less, so that it only matters where the narrower ones are empty.
    sums = sum(cv2.blur(layers, (3**level,) * 2) / 20**level for level in range(1, 5))
    sums += layers.mean(axis=(0, 1)) / 20**5
    return cv2.convertScaleAbs(sums[..., :-1] / sums[..., -1:])


def _brightness(page: Pixels, small_paper: Pixels) -> Grey:
    """The page's share of its paper's light, from 0 to 255."""
    paper = cv2.resize(small_paper, page.shape[1::-1])
    return cv2.divide(to_grey(cv2.min(page, paper)), to_grey(paper), scale=255)


def _toned(brightness: Grey, solid: np.ndarray, em: float, scale: float) -> Grey:
    """Sharpen the print, make the paper's grain white, and darken faint ink."""
    grain = max(_SMOOTHING_RADIUS * em, scale / 2)  # half a pixel of the photo
    fine = cv2.GaussianBlur(brightness, (0, 0), grain)
    soft = cv2.GaussianBlur(brightness, (0, 0), max(grain, _SHARPENING_RADIUS * em))
    sharp = cv2.addWeighted(fine, 1 + _SHARPENING, soft, -_SHARPENING, 0)
    step = max(1, round(em / _SMALL_EM))
    sample = np.ascontiguousarray(sharp[::step, ::step])
    is_print = _enlarged(solid, sample) < 128
    if not is_print.any():
        return sharp
    white = _white_level(sample[is_print])
    shares = np.minimum(1, np.arange(256) / white)
    gamma = np.log(_INK) / np.log(_ink_share(sample, is_print, white))
    toned = cv2.LUT(sharp, np.uint8(255 * shares ** np.clip(gamma, 1, _MOST_GAMMA) + 0.5))
    if solid.any():
        cv2.copyTo(cv2.LUT(sharp, np.uint8(255 * shares)), _enlarged(solid, sharp) >> 7, toned)
    return toned


def _white_level(levels: np.ndarray) -> float:
    """The level above which nearly all of the paper's grain lies."""
    levels = levels[levels < 255] if np.mean(levels < 255) > 0.5 else levels
    paper, brighter = np.quantile(levels, (0.6, 0.9))
    return max(205, paper - 1.2 * (brighter - paper) - 4)


def _ink_share(sample: Grey, is_print: np.ndarray, white: float) -> float:
    """The share of the paper's light that the middle of a usual stroke has."""
    darkest = cv2.erode(sample, np.ones((5, 5)))[::5, ::5][is_print[::5, ::5]] / white
    marks = darkest[darkest < 1 - _FAINTEST_INK]
    return max(0.01, float(np.quantile(marks, 0.4))) if len(marks) > 20 else _INK


def _colour(
    page: Pixels, small_paper: Pixels, solid: np.ndarray, desk: np.ndarray
) -> tuple[Grey, Grey]:
    """The red and the blue differences of the page, as if its paper and its lamp were white.

    Under a strongly coloured lamp one channel is noise and another is burnt out, which would
    tint black ink. So the more coloured the paper looks, the less colour is kept, and ink
    keeps least of the lamp's own hue.
    """
    half = shrink(page, max(page.shape[:2]) // 2 + 1)
    half = cv2.blur(half, (3, 3))
    shares = cv2.divide(half, cv2.resize(cv2.max(small_paper, 1), half.shape[1::-1]), scale=255)
    _, red, blue = cv2.split(cv2.cvtColor(shares, cv2.COLOR_RGB2YCrCb))
    strengths = np.interp(np.abs(np.arange(256) - 128), _TINTS, (0, 255)).astype(np.uint8)
    kept = cv2.max(cv2.LUT(red, strengths), cv2.LUT(blue, strengths))
    kept = cv2.min(cv2.max(kept, _enlarged(solid, half)), _enlarged(1 - desk, half))
    saturations = cv2.cvtColor(small_paper[::8, ::8].copy(), cv2.COLOR_RGB2HSV)[..., 1] / 255
    spoiling = np.interp(np.quantile(saturations, 0.7), _LAMP_SATURATIONS, (0, 1))
    weights = kept * np.float32((1 - spoiling * (1 - _LEAST_COLOUR)) / 255)
    differences = [(each - np.float32(128)) * weights for each in (red, blue)]
    if spoiling:
        lamp = np.subtract(cv2.mean(cv2.cvtColor(small_paper, cv2.COLOR_RGB2YCrCb))[1:3], 128)
        lamp = (lamp / (np.hypot(*lamp) + 1e-6)).tolist()
        cast = np.maximum(0, lamp[0] * differences[0] + lamp[1] * differences[1])
        cast *= cv2.resize((1 - solid) * float(spoiling), half.shape[1::-1])
        differences = [each - cast * share for each, share in zip(differences, lamp, strict=True)]
    red, blue = (
        cv2.resize(cv2.convertScaleAbs(each, beta=128), page.shape[1::-1]) for each in differences
    )
    return red, blue
