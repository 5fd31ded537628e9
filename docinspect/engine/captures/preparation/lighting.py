"""Even light and clear ink for a flat page.

The paper's brightness is estimated everywhere, as if nothing were printed, and divided out.
"""

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, Pixels, shrink, to_grey

_SMALL_EM = 10  # pixels: the light is worked out on a copy with type of this size
_SMALL_SIDES = 64, 1400  # the least and the most that this copy's longer side may be
_WIDEST_STROKE = 11  # pixels of that copy: anything darker and narrower is ink, not shadow
_SHARPENING = 0.8
_SHARPENING_RADIUS = 0.07  # ems
_INK = 0.3  # of the paper's brightness: fainter ink is darkened towards this
_MOST_GAMMA = 2.5


def clean(page: Pixels, em: float) -> Pixels:
    """White paper and dark ink, whatever the lamp and the shadows. `em` is in pixels."""
    longest = np.clip(max(page.shape[:2]) * _SMALL_EM / em, *_SMALL_SIDES)
    small = shrink(page, round(longest))
    paper = _bare_paper(small)
    tones = _tone_curve(to_grey(cv2.divide(small, paper, scale=255)))
    if _SHARPENING:
        soft = cv2.GaussianBlur(page, (0, 0), _SHARPENING_RADIUS * em)
        page = cv2.addWeighted(page, 1 + _SHARPENING, soft, -_SHARPENING, 0)
    return cv2.LUT(_divided(page, paper), tones)


def _bare_paper(small: Pixels) -> Pixels:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_WIDEST_STROKE, _WIDEST_STROKE))
    return cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, disc), (3, 3))


def _divided(page: Pixels, small_paper: Pixels) -> Pixels:
    """The page as a share of its paper's brightness, from 0 to 255.

    Under a strongly coloured lamp one channel is noise and another is burnt out, which would
    tint black ink. So the more coloured the paper looks, the less colour is kept.
    """
    paper = cv2.resize(small_paper, page.shape[1::-1])
    shares = cv2.divide(page, paper, scale=255)
    if page.ndim == 2:
        return shares
    saturation = np.quantile(cv2.cvtColor(small_paper[::8, ::8], cv2.COLOR_RGB2HSV)[..., 1], 0.8)
    colour = float(np.interp(saturation / 255, (0.3, 0.6), (1, 0.15)))
    if colour == 1:
        return shares
    grey = cv2.divide(to_grey(cv2.min(page, paper)), to_grey(paper), scale=255)
    return cv2.addWeighted(shares, colour, cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB), 1 - colour, 0)


def _tone_curve(shares: Grey) -> np.ndarray:
    """The table that makes the paper's grain white, and the ink dark."""
    levels = shares[::2, ::2].ravel()
    paper, brighter = np.quantile(levels, (0.6, 0.9))
    white = max(200, paper - (brighter - paper) - 4)
    marks = levels[levels < 0.9 * white]
    ink = np.quantile(marks, 0.25) / white if len(marks) else _INK
    gamma = np.clip(np.log(_INK) / np.log(max(ink, 0.01)), 1, _MOST_GAMMA)
    return (255 * np.minimum(1, np.arange(256) / white) ** gamma).round().astype(np.uint8)


def black_white(page: Grey, em: float) -> Grey:
    """A clean page in two tones."""
    return cv2.threshold(page, 190, 255, cv2.THRESH_BINARY)[1]
