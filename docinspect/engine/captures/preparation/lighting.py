"""Even light and clear ink for a flat page."""

import cv2

from docinspect.engine.io.images import Grey, Pixels, shrink

_SMALL_EM = 8  # pixels: the light is worked out on a copy with type of this size
_WIDEST_STROKE = 9  # pixels of that copy: anything darker and narrower is ink, not shadow
_WHITE = 0.93  # of the paper's brightness: grain above this becomes pure white


def clean(page: Pixels, em: float) -> Pixels:
    """White paper and dark ink, whatever the lamp and the shadows. `em` is in pixels."""
    small = shrink(page, max(1, round(max(page.shape[:2]) * _SMALL_EM / em)))
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_WIDEST_STROKE, _WIDEST_STROKE))
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, disc), (3, 3))
    return cv2.divide(page, cv2.resize(paper, page.shape[1::-1]), scale=255 / _WHITE)


def black_white(page: Grey, em: float) -> Grey:
    """A clean page in two tones."""
    return cv2.threshold(page, 190, 255, cv2.THRESH_BINARY)[1]
