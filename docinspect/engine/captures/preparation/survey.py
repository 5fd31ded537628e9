"""Finding how the page lies in a photo.

A first look at the whole photo gives the plane of the page. A second, square-on to that plane,
gives the mesh that flattens it. A page that was much bent gets a third, through that mesh.
"""

from dataclasses import astuple, replace

import cv2
import numpy as np

from docinspect.engine.captures.page.outline import Outline, whole_frame
from docinspect.engine.captures.preparation import extent
from docinspect.engine.captures.preparation.extent import Contents, box_of
from docinspect.engine.captures.preparation.geometry import (
    PageGeometry,
    even_grid,
    pack_mesh,
    whole_photo,
)
from docinspect.engine.captures.preparation.mesh import (
    SPACING,
    Unevenness,
    angle_weights,
    fit_mesh,
    unevenness,
)
from docinspect.engine.captures.preparation.perspective import (
    Directions,
    plane_of_corners,
    plane_of_text,
    project,
    square_plane,
)
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.turn import set_upright
from docinspect.engine.captures.preparation.view import Sighting, View, sight, view_of

_FIRST_AREA = 190_000  # pixels of the first look: more sees smaller type, and takes longer
_NEAR_AREAS = 60_000, 330_000  # the fewest and the most pixels of a later look
_NEAR_EMS = 7, 10  # pixels: the line finder sees type well at the first, and better at the second
_CHEAP_AREA = 150_000  # pixels: a look up to this size may show type at the second
_LONGEST_LOOK = 1600
_NEAR_MARGIN = 0.05  # of the page: what a later look shows around it

_FLAT = 0.45  # degrees of bending: below this, a mesh would only follow the finder's errors
_SQUARE = 1.3  # degrees of leaning: the same for the margins, which are harder to see
_MUCH_BENT = 2  # degrees of bending that are worth a third look
_DESK_BRIGHTNESS = 0.8  # of the text's paper: anything darker beyond the outline is a desk
_SCAN_SHARE = 0.8  # of the frame: paper that covers more may be a scan
_SCAN_SLACK = 0.035  # radians: how far from the frame's axes a scan may seem at the first look
_STRAIGHT = Unevenness(skew=0.75, bending=0.65, leaning=1.5)  # the most that a straight scan shows
_OUTLINE_SLACK = 0.006  # radians: how much worse than the best plane the outline's may fit

_OCR_EMS = 28, 44  # pixels: smaller type is enlarged to the first, and larger reduced to the last
_MOST_ENLARGEMENT = 4
_MOST_PIXELS = 16e6  # that enlarging may give a page
_LEAST_SIDE = 1600  # pixels: no page is reduced further, so that fine print and pictures survive
_PLANE_NODES = 17
_ENOUGH_CELLS = 1000  # of more than this, a plane is fitted to one in four
_QUARTER_TURN = square_plane(np.zeros(2), np.pi / 2)


def find_geometry(
    photo: Pyramid, outline: Outline, *, is_set_by_hand: bool = False
) -> PageGeometry:
    """Find how to make the page upright and flat.

    An outline that was found is only a hint. One that `is_set_by_hand` is the page's edge.
    """
    scale = _look_scale(np.array(photo.size), 1, (0, _FIRST_AREA))
    whole = sight(photo, view_of(np.eye(3), (0, 0), photo.size, scale))
    is_fixed = is_set_by_hand and outline.found
    if is_fixed:
        whole = whole.only(extent.is_within(outline, whole.places))
    may_be_scan = not is_fixed and _may_be_scan(whole, outline, photo.size)
    is_all_paper = may_be_scan and _fills_frame(whole, outline, photo.size)
    plane = _choose_plane(whole, outline, photo.size, is_fixed, may_be_scan)
    contents = extent.sort_text(whole, outline, plane)
    if is_set_by_hand:
        contents = replace(contents, own=contents.kept, other=contents.other[:0])
    elif len(contents.other) and not may_be_scan:  # two sheets share no perspective
        plane = square_plane(contents.kept.mean(axis=0), _directions(whole)[0].mean_angle())
    shown = whole_frame(photo.size) if may_be_scan else outline
    near = sight(photo, _near_view(whole, plane, shown, contents))
    if near.lines.has_text and near.lines.runs_sideways():
        plane = plane @ _QUARTER_TURN
        near = sight(photo, _near_view(whole, plane, shown, contents))
    if not near.lines.has_text:
        return geometry_without_text(photo.size, outline, is_set_by_hand)

    type_size = near.lines.usual_type_size() / near.view.scale
    if may_be_scan and not len(contents.slivers) and _is_straight(unevenness(near.lines)):
        is_sideways = abs(plane[1, 0]) > abs(plane[0, 0])
        level = _as_scanned(photo.size, type_size).turned(90 * is_sideways)
    else:
        flat, near = _flattened(photo, near)
        if is_set_by_hand or (is_all_paper and not len(contents.slivers)):
            box = box_of(flat.from_photo(extent.border_of(shown).reshape(-1, 2)))
        else:
            box = extent.page_box(flat, near, shown, contents)
            box = box.clip(*box_of(flat.from_photo(_frame_points(photo.size))))
        level = _geometry(photo.size, flat, box, type_size)
    bending = round(unevenness(near.lines).bending, 2)
    upright = set_upright(photo, level, near)
    return replace(upright, bending=bending, other_text=_rectangle(contents.other))


def _look_scale(size: np.ndarray, wanted: float, areas: tuple[int, int]) -> float:
    """The scale nearest to `wanted` at which a look at this size has an area within `areas`."""
    least, most = np.sqrt(np.divide(areas, size.prod()))
    return float(min(np.clip(wanted, least, most), _LONGEST_LOOK / size.max()))


def _directions(whole: Sighting) -> tuple[Directions, Directions]:
    """Of the lines and of the margins, at the cells of the first look that show them."""
    lines = whole.lines
    cells = np.maximum(lines.text, lines.paper) > 0.5
    if cells.sum() > _ENOUGH_CELLS:
        cells[::2, ::2] = cells[1::2] = False
    emphasis = 0.1 + lines.text
    line_weights = emphasis * angle_weights(lines, lines.line_error)
    margin_weights = emphasis * angle_weights(lines, lines.margin_error)
    points = whole.places[cells]
    return (
        Directions(points, lines.line_angle[cells], line_weights[cells]),
        Directions(points, lines.margin_angle[cells] + np.pi / 2, margin_weights[cells]),
    )


def _fills_frame(whole: Sighting, outline: Outline, size: tuple[int, int]) -> bool:
    """Whether paper covers the frame. Around an outline within the frame, it must be bright."""
    shares = np.divide(outline.corners, size)
    if np.minimum(shares, 1 - shares).min(axis=1).max() <= 0:  # it may be a band's edge, or none
        paper = whole.lines.paper[~whole.is_at_frame]
        return bool(paper.sum() >= _SCAN_SHARE * paper.size)
    is_beyond = extent.is_within(whole_frame(size), whole.places)
    is_beyond &= ~extent.is_within(outline, whole.places)
    levels = cv2.resize(whole.picture, is_beyond.shape[::-1], interpolation=cv2.INTER_AREA)
    is_bright = levels > _DESK_BRIGHTNESS * np.median(levels[whole.lines.is_text])
    return bool((whole.lines.paper * is_bright)[is_beyond].sum() > 0.5 * is_beyond.sum())


def _may_be_scan(whole: Sighting, outline: Outline, size: tuple[int, int]) -> bool:
    """Whether the page seems to fill the frame, with its lines along the frame's edges."""
    if not whole.lines.has_text or (outline.found and not _fills_frame(whole, outline, size)):
        return False
    angles = whole.lines.line_angle[whole.lines.is_text]
    return bool(np.median(np.abs(np.sin(2 * angles))) < 2 * _SCAN_SLACK)


def _choose_plane(
    whole: Sighting, outline: Outline, size: tuple[int, int], is_fixed: bool, may_be_scan: bool
) -> np.ndarray:
    """The outline's plane, unless the text shows that to be wrong. Its x runs along the lines."""
    corners = whole_frame(size).corners if may_be_scan else outline.corners
    outlined = plane_of_corners(np.array(corners), size)
    if not whole.lines.has_text:
        return outlined
    lines, margins = _directions(whole)
    if lines.mean_error(outlined[:, 1]) < lines.mean_error(outlined[:, 0]):
        outlined = outlined @ _QUARTER_TURN
    if is_fixed or may_be_scan:
        return outlined

    def error(plane: np.ndarray) -> float:
        return lines.mean_error(plane[:, 0]) + margins.mean_error(plane[:, 1]) / 2

    fitted = plane_of_text(lines, margins, size)
    is_right = error(outlined) < 1.2 * error(fitted) + _OUTLINE_SLACK
    return outlined if is_right else fitted


def _frame_points(size: tuple[int, int]) -> np.ndarray:
    return extent.border_of(whole_frame(size)).reshape(-1, 2)


def _near_view(whole: Sighting, plane: np.ndarray, outline: Outline, contents: Contents) -> View:
    """A view square-on to the page, with a margin, at the scale that suits its type."""
    points = np.concatenate([outline.corners, contents.kept, contents.paper])
    first, last = box_of(project(np.linalg.inv(plane), points))
    margin = _NEAR_MARGIN * (last - first) + 1
    size = last - first + 2 * margin
    wanted = np.inf
    if whole.lines.has_text:
        scales = np.multiply(_NEAR_EMS, whole.view.scale / whole.lines.usual_type_size())
        wanted = np.clip(np.sqrt(_CHEAP_AREA / size.prod()), *scales)
    scale = _look_scale(size, wanted, _NEAR_AREAS)
    return view_of(plane, first - margin, last + margin, min(scale, 1.5))


def _flattened(photo: Pyramid, near: Sighting) -> tuple[View, Sighting]:
    """The view in which the page is flat, and the last sighting that was made to find it."""
    uneven = unevenness(near.lines)
    if uneven.bending < _FLAT and uneven.leaning < _SQUARE:
        return near.view.levelled(np.radians(uneven.skew)), near
    flat = near.view.corrected(fit_mesh(near.lines))
    if uneven.bending < _MUCH_BENT:
        return flat, near
    again = sight(photo, flat)
    if not again.lines.has_text:
        return flat, near
    return flat.corrected(fit_mesh(again.lines)), again


def _is_straight(uneven: Unevenness) -> bool:
    return bool(np.less(np.abs(astuple(uneven)), astuple(_STRAIGHT)).all())


def _as_scanned(size: tuple[int, int], type_size: float) -> PageGeometry:
    scale = ocr_scale(np.array(size), type_size)
    scaled = max(1, round(size[0] * scale)), max(1, round(size[1] * scale))
    return replace(whole_photo(size), size=scaled, type_size=type_size, scale=scale, is_scan=True)


def geometry_without_text(
    size: tuple[int, int], outline: Outline, is_set_by_hand: bool
) -> PageGeometry:
    """With no text to go by, a photo may be of anything: only corners set by hand change it."""
    if not is_set_by_hand:
        return replace(whole_photo(size), is_scan=True)
    corners = np.array(outline.corners)
    flat = View(plane_of_corners(corners, size), size, 1)
    return _geometry(size, flat, box_of(flat.from_photo(corners)), None)


def _geometry(
    photo_size: tuple[int, int], flat: View, box: np.ndarray, type_size: float | None
) -> PageGeometry:
    """The geometry of a box in a flat view, at a scale that suits OCR."""
    first, last = box
    size = np.maximum(1, (last - first) / flat.scale)
    scale = ocr_scale(size, type_size) if type_size else 1
    counts = np.ceil((last - first) / SPACING).astype(int) + 1 if flat.meshes else _PLANE_NODES
    nodes = flat.to_photo(even_grid(first, last, np.broadcast_to(counts, 2)))
    width, height = (size * scale).round().clip(1).astype(int).tolist()
    mesh = pack_mesh(nodes, photo_size)
    return PageGeometry(photo_size, (width, height), mesh, type_size=type_size, scale=scale)


def ocr_scale(size: np.ndarray, type_size: float) -> float:
    """By how much to enlarge a page of this width and height, so that its type suits OCR."""
    most = np.clip(np.sqrt(_MOST_PIXELS / size.prod()), 1, _MOST_ENLARGEMENT)
    least = min(1, _LEAST_SIDE / size.max())
    return float(np.clip(np.clip(type_size, *_OCR_EMS) / type_size, least, most))


def _rectangle(points: np.ndarray) -> tuple[int, int, int, int] | None:
    if not len(points):
        return None
    x, y, width, height = cv2.boundingRect(points.astype(np.float32))
    return x, y, width, height
