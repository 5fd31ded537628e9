"""Photos whose right page is known, and ways to compare a prepared page with the printed one."""

from functools import cache

import cv2
import numpy as np

from docinspect.engine.captures.page.outline import find_outline
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.survey import find_geometry
from docinspect.engine.io.images import shrink, to_grey
from docinspect.samples.camera import Shot, corners_in_view, lay, photograph
from docinspect.samples.photos import printed_page, wooden_desk

FRAME = (900, 1200)
PAGE = shrink(printed_page(type_size=38), 990)


@cache
def desk(size=FRAME):
    return wooden_desk(size)


def in_colour(page):
    return page.copy() if page.ndim == 3 else cv2.cvtColor(page, cv2.COLOR_GRAY2RGB)


def on_desk(page=PAGE, **pose):
    """The scene, and where the page's corners are in it."""
    corners = corners_in_view(page.shape[1::-1], FRAME, **{"fill": 0.85, "turn": 4, **pose})
    return lay(in_colour(page), desk(), corners), corners


def shot(scene, **settings):
    return photograph(scene, Shot(**settings), np.random.default_rng(0))


def geometry_of(photo):
    grey = np.ascontiguousarray(to_grey(np.ascontiguousarray(photo)))
    return find_geometry(Pyramid(grey), find_outline(grey))
