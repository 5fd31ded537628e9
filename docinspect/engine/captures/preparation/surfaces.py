"""What is dark on a flat page but is no shadow: solid print, and the desk around the sheet."""

from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.captures.preparation.geometry import PageGeometry, even_grid
from docinspect.engine.captures.preparation.lines import LOG_LEVELS, STRIDE, find_lines
from docinspect.engine.captures.preparation.masks import grown, parts_of, reached
from docinspect.engine.captures.preparation.pyramid import Pyramid, is_beyond_photo
from docinspect.engine.io.images import Pixels, to_grey
from docinspect.engine.networks import run_network

MODEL = "surface_finder.onnx"
CELL = 4
"""The side of a cell of the network's maps, in pixels of the picture that it sees."""

_AREA = 480 * 352
_LONGEST = 1280
_MOST_SCALE = 0.75  # keeps a thumbnail quick
_LARGEST_EM = 10  # pixels: blurred type that is larger looks like solid print
_SURROUND = STRIDE  # pixels that are shown around the page: a strip of desk alone looks like a band
_NODE_SPACING = 16  # pixels
_SPOT = 2  # pixels: the side of a square of the masks, which are finer than the network's maps

_SOLID = 0.3, 0.6  # probabilities between which more and more of a dark area's tone is kept
_SURE_SOLID = 0.82
_SURE_SHARE = 0.08  # of a dark area: with less of it sure, it is a shadow
_BARE = 0.1  # the probability of solid print below which paper is surely bare

_STEP = 0.11  # in logarithms of light, across three pixels: more is the edge of something
_KINK = 0.016  # the same for a pixel against those around it, which finds a pale tint's edge
# The noise of a dark area, or of the weak channel under a coloured lamp, must make no edge.
_SOFT_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 20)
_HALF_SATURATION = 0.55 * np.eye(3) + 0.15

_DESK_AROUND = 0.25  # of the surround: with so much sure desk, all of it is taken for desk
_DOUBTFUL_STRIP = 12  # spots: further into the page, what may be paper is never blanked
_FRAME_STRIP = 6  # spots: where the photo ends, anything wider may be a picture that it cuts
_DARKER = 0.2  # in logarithms of light: by how much the desk must differ where the photo ends
_SHEET_RIM = 3  # spots: the edge of the sheet, with the shadow that it casts


@dataclass(frozen=True)
class Surfaces:
    """Maps from 0 to 1, on a coarse grid over the page."""

    solid: np.ndarray
    """A picture, a band, a logo, the stroke of a very large letter, or a thing on the page."""
    desk: np.ndarray


@dataclass(frozen=True)
class _Scene:
    """The reduced page with its surround. The masks and the maps have a value for each spot."""

    rgb: Pixels
    levels: np.ndarray
    """The logarithm of each colour, with fine print and grain smoothed away."""
    is_seen: np.ndarray
    """Whether it lies within the photo."""
    page: tuple[slice, slice]
    solid: np.ndarray
    desk: np.ndarray
    """The network's two probabilities."""


def find_surfaces(photo: Pyramid, geometry: PageGeometry, longest: int) -> Surfaces:
    """Map a page that is made `longest` pixels long. On a scan, what looks like a desk is print."""
    scene = _scene(photo, geometry, longest)
    if geometry.is_scan:
        solid, is_desk = scene.solid + scene.desk, np.zeros_like(scene.is_seen)
    else:
        solid, is_desk = scene.solid, _is_desk(scene)
    solid = _sure_parts(solid * ~is_desk) * ~_is_shade(scene.levels, solid, is_desk)
    solid = np.interp(cv2.dilate(solid, np.ones((5, 5))), _SOLID, (0, 1)) * ~is_desk
    return Surfaces(solid[scene.page].astype(np.float32), is_desk[scene.page].astype(np.float32))


def network_input(rgb: Pixels) -> np.ndarray:
    """The logarithm of each colour, less the paper's, so that the lamp's colour does not count."""
    levels = cv2.LUT(rgb, LOG_LEVELS)
    paper = np.quantile(levels[::8, ::8], 0.75, axis=(0, 1)).astype(np.float32)
    return np.ascontiguousarray((levels - paper).transpose(2, 0, 1))


def _reduced_size(geometry: PageGeometry, longest: int) -> np.ndarray:
    """The width and height at which the network is shown the page."""
    size = np.array(geometry.size)
    scale = min(np.sqrt(_AREA / size.prod()), min(_LONGEST, _MOST_SCALE * longest) / size.max())
    if geometry.type_size:
        scale = min(scale, _LARGEST_EM / (geometry.type_size * geometry.scale))
    return np.maximum(1, size * scale / STRIDE).round().astype(int) * STRIDE


def _scene(photo: Pyramid, geometry: PageGeometry, longest: int) -> _Scene:
    size, surround = np.array(geometry.size), 0 if geometry.is_scan else _SURROUND
    reduced = _reduced_size(geometry, longest)
    margin, shown = surround * size / reduced, reduced + 2 * surround
    points = even_grid(-margin, size + margin, shown // _NODE_SPACING + 1)
    nearest = points.clip(0, size)
    # The mesh ends at the page's edge, and is continued by reflection.
    nodes = 2 * geometry.to_photo(nearest) - geometry.to_photo(2 * nearest - points)
    shares, (width, height) = nodes / geometry.photo_size, shown.tolist()
    view = photo.sample(shares * photo.size, (width, height))
    rgb = view if view.ndim == 3 else cv2.cvtColor(view, cv2.COLOR_GRAY2RGB)

    columns, rows, inset = width // _SPOT, height // _SPOT, surround // _SPOT
    (maps,) = run_network(MODEL, network_input(rgb)[None], "maps")
    return _Scene(
        rgb,
        cv2.LUT(cv2.transform(cv2.medianBlur(rgb, 5), _HALF_SATURATION), _SOFT_LOG_LEVELS),
        ~is_beyond_photo(shares, (columns, rows)),
        np.s_[inset : rows - inset, inset : columns - inset],
        *(cv2.resize(each, (columns, rows)) for each in maps[0]),
    )


def _is_desk(scene: _Scene) -> np.ndarray:
    """Which spots may be blanked. What is blanked is lost, so the line finder must agree.

    Where the networks are in doubt, the desk is what continues the page's surround with no edge in
    between. A band that is printed to the end of the sheet has such an edge.
    """
    lines, solid, desk = find_lines(to_grey(scene.rgb)), scene.solid, scene.desk
    paper, text = (cv2.resize(each, desk.shape[::-1]) for each in (lines.paper, lines.text))
    is_text = (text > 0.5) & (paper > 0.2)
    is_sure = ((desk > 0.5) & (paper < 0.3)) | ((solid < 0.3) & (paper < 0.1))
    is_around = np.ones_like(is_sure)
    is_around[scene.page] = False

    is_likely = (solid + desk > paper - 0.1) & ((paper < 0.5) | grown(is_around, _DOUBTFUL_STRIP))
    seamless = cv2.morphologyEx(scene.levels, cv2.MORPH_CLOSE, np.ones((5, 5)))
    is_likely &= _is_smooth(seamless) & scene.is_seen & ~is_text
    is_outside = is_around & (is_sure[is_around].mean() > _DESK_AROUND or paper < 0.3)
    is_at_frame = (desk > 0.5) & ~is_text & grown(~scene.is_seen, _FRAME_STRIP)
    is_desk = reached(is_sure, is_around) | reached(is_at_frame, is_sure)
    # Letters that the frame cuts are smeared beyond it, and both networks take that for a desk.
    page = seamless[::_SPOT, ::_SPOT][scene.page]
    darkness = _spot_maxima(np.median(page[::4, ::4], axis=(0, 1)) - seamless)
    is_desk &= scene.is_seen & ((darkness > _DARKER) | ~grown(~scene.is_seen, _DOUBTFUL_STRIP))
    is_desk |= reached(is_likely, is_outside)

    is_desk |= grown(is_desk, _SHEET_RIM) & ~grown(is_text, _SHEET_RIM)
    is_desk |= ~grown(scene.is_seen, 1)
    # An island that holds no paper is the desk's grain, or a thing that lies on it.
    return ~reached(~is_desk, is_text | (solid + desk < paper - 0.5))


def _is_shade(levels: np.ndarray, solid: np.ndarray, is_desk: np.ndarray) -> np.ndarray:
    """Which spots fade into bare paper with no edge, as the shade of a fold does. Print has one."""
    kinks = _spot_maxima(cv2.absdiff(levels, cv2.blur(levels, (5, 5))))
    is_faded = reached(_is_smooth(levels) & (kinks < _KINK) & ~is_desk, solid < _BARE)
    # The words and the creases within a shade go with it.
    is_wide_print = grown(~grown(is_faded | (solid <= _SOLID[0]), 1), 1)
    return grown(is_faded, 3) & ~is_wide_print


def _sure_parts(solid: np.ndarray) -> np.ndarray:
    """The probability of solid print, in the areas of which the network is sure somewhere."""
    parts = parts_of(solid > _SOLID[0])
    sure_spots = np.bincount(parts.ravel(), (solid > _SURE_SOLID).ravel())
    return solid * (sure_spots > _SURE_SHARE * np.bincount(parts.ravel()))[parts]


def _is_smooth(levels: np.ndarray) -> np.ndarray:
    return _spot_maxima(cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((3, 3)))) < _STEP


def _spot_maxima(colours: np.ndarray) -> np.ndarray:
    most = np.maximum.reduce(cv2.split(colours))
    return cv2.dilate(most, np.ones((_SPOT, _SPOT)), anchor=(0, 0))[::_SPOT, ::_SPOT]
