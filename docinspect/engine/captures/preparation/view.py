"""Reduced views of a photo through a perspective and meshes, as the line finder is shown them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from docinspect.engine.captures.preparation.geometry import even_grid
from docinspect.engine.captures.preparation.lines import CELL, STRIDE, LineMap, find_lines, refined
from docinspect.engine.captures.preparation.mesh import SPACING, Mesh
from docinspect.engine.captures.preparation.perspective import project, square_plane
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.io.images import Grey, to_grey


@dataclass(frozen=True)
class View:
    perspective: np.ndarray
    """The 3 x 3 matrix from the view's pixels, before any mesh, to the photo's."""
    size: tuple[int, int]
    scale: float
    """Pixels of the view for each pixel of the photo, in the middle of the page."""
    meshes: tuple[Mesh, ...] = ()
    """Each corrects what the ones before it left."""

    def to_photo(self, points: np.ndarray) -> np.ndarray:
        for mesh in reversed(self.meshes):
            points = mesh.to_bent(points)
        return project(self.perspective, points)

    def from_photo(self, points: np.ndarray) -> np.ndarray:
        points = project(np.linalg.inv(self.perspective), points)
        for mesh in self.meshes:
            points = mesh.to_flat(points)
        return points

    def levelled(self, angle: float) -> View:
        """A view with no mesh, turned about its middle until lines at this angle are level."""
        middle = np.divide(self.size, 2)
        turn = square_plane(middle, angle) @ square_plane(-middle, 0)
        return replace(self, perspective=self.perspective @ turn)

    def corrected(self, mesh: Mesh) -> View:
        return replace(self, meshes=(*self.meshes, mesh))


@dataclass(frozen=True)
class Sighting:
    """What the line finder saw in a view."""

    view: View
    lines: LineMap
    places: np.ndarray
    """The photo's (x, y) at the centre of each cell."""
    is_at_frame: np.ndarray
    """Whether each cell lies at the edge of the photo, or beyond it."""
    picture: Grey

    def only(self, cells: np.ndarray) -> Sighting:
        """The same, with no paper and no text but in these cells."""
        lines = replace(self.lines, paper=self.lines.paper * cells, text=self.lines.text * cells)
        return replace(self, lines=lines)


def view_of(plane: np.ndarray, first: ArrayLike, last: ArrayLike, scale: float) -> View:
    """The view of a plane from corner `first` to at least corner `last`, enlarged by `scale`."""
    strides = np.ceil((np.asarray(last) - first) * scale / STRIDE - 1e-6).clip(1).astype(int)
    width, height = (strides * STRIDE).tolist()
    to_plane = np.diag([1 / scale, 1 / scale, 1])
    to_plane[:2, 2] = first
    return View(plane @ to_plane, (width, height), scale)


def sight(photo: Pyramid, view: View) -> Sighting:
    """Map a view. Cells that lie beyond the photo's edges hold no paper and no text."""
    nodes = view.to_photo(even_grid((0, 0), view.size, np.floor_divide(view.size, SPACING) + 1))
    picture = to_grey(photo.sample(nodes, view.size))
    places = cv2.resize(nodes, None, None, 2, 2)[1:-1, 1:-1]
    inset = np.minimum(*cv2.split(np.minimum(places, photo.size - places)))
    is_at_frame = inset * view.scale < 2 * CELL
    return Sighting(view, refined(find_lines(picture), picture), places, is_at_frame, picture).only(
        inset > 0
    )
