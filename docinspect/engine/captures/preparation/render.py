"""Making the prepared page, or parts of it, from a photo and its geometry."""

from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from docinspect.engine.captures.preparation import lighting
from docinspect.engine.captures.preparation.geometry import PageGeometry
from docinspect.engine.captures.preparation.pyramid import Pyramid, is_beyond_photo
from docinspect.engine.captures.preparation.surfaces import find_surfaces
from docinspect.engine.i18n import N_
from docinspect.engine.io.images import Pixels


class Look(StrEnum):
    """How a prepared page is toned. Every look is upright and flat."""

    CLEAN = "clean"
    GREY = "grey"
    BLACK_WHITE = "black-white"
    PHOTO = "photo"


LOOK_TITLES = {
    Look.CLEAN: N_("Clean, in colour"),
    Look.GREY: N_("Clean, in grey"),
    Look.BLACK_WHITE: N_("Black and white"),
    Look.PHOTO: N_("As photographed"),
}

_EMS_DOWN_A_PAGE = 70  # assumed where no text was seen


def prepare_page(
    pixels: Pixels, geometry: PageGeometry, look: Look = Look.CLEAN, *, longest: int | None = None
) -> Pixels:
    """The page that is handed on: upright, flat and in the given look.

    `pixels` is the photo, in grey or RGB, or any reduced copy of it. Given `longest`, the page is
    reduced until no side exceeds that many pixels.
    """
    photo = Pyramid(pixels)
    page = flatten(photo, geometry, longest, sharp=True)
    scale = geometry.scale * max(page.shape[:2]) / max(geometry.size)
    em = geometry.type_size * scale if geometry.type_size else max(page.shape) / _EMS_DOWN_A_PAGE
    if look != Look.PHOTO:
        surfaces = find_surfaces(photo, geometry, max(page.shape[:2]))
        page = lighting.clean(page, surfaces, em, scale, in_colour=look == Look.CLEAN)
    if look == Look.BLACK_WHITE:
        page = lighting.black_white(page, em)
    _blank_beyond_photo(page, geometry)
    return page


def flatten(
    photo: Pyramid, geometry: PageGeometry, longest: int | None = None, *, sharp: bool = False
) -> Pixels:
    """The page upright and flat, with its light untouched and no side over `longest` pixels."""
    reduction = min(1, longest / max(geometry.size)) if longest else 1
    width, height = (max(1, round(side * reduction)) for side in geometry.size)
    nodes = geometry.nodes * np.divide(photo.size, geometry.photo_size)
    return photo.sample(nodes, (width, height), sharp=sharp)


def page_tiles(
    photo: Pyramid, geometry: PageGeometry, centres: np.ndarray, page_side: ArrayLike, side: int
) -> np.ndarray:
    """Squares of the flat page, `side` pixels wide, cut from the photo without making the page.

    `centres` holds an (x, y) for each, and `page_side` the width of all or of each. Both are in
    pixels of the prepared page.
    """
    page_sides = np.broadcast_to(page_side, len(centres))[:, None]
    steps = geometry.steps_at(centres, page_sides / 2) * 2 / side
    return photo.tiles(geometry.to_photo(centres), steps, side)


def upright_photo(pixels: Pixels, geometry: PageGeometry) -> Pixels:
    """The whole photo, only turned upright and mirrored back."""
    turned = np.rot90(pixels, -geometry.turn // 90)
    return np.ascontiguousarray(turned[:, ::-1] if geometry.mirrored else turned)


def _blank_beyond_photo(page: Pixels, geometry: PageGeometry) -> None:
    """Whiten the parts of the page that the photo does not show, where its edges are smeared."""
    nodes = geometry.nodes
    if (nodes < -1).any() or (nodes > np.add(geometry.photo_size, 1)).any():
        page[is_beyond_photo(nodes / geometry.photo_size, page.shape[1::-1])] = 255
