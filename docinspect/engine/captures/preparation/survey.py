"""Finding how the page lies in a photo."""

import numpy as np

from docinspect.engine.captures.page.outline import Outline
from docinspect.engine.captures.preparation.geometry import PageGeometry, even_grid, pack_mesh
from docinspect.engine.captures.preparation.perspective import plane_of_corners, project
from docinspect.engine.captures.preparation.pyramid import Pyramid


def find_geometry(
    photo: Pyramid, outline: Outline, *, is_set_by_hand: bool = False
) -> PageGeometry:
    """Find the page within an outline."""
    corners = np.array(outline.corners)
    plane = plane_of_corners(corners, photo.size)
    first, _, last, _ = project(np.linalg.inv(plane), corners)
    width, height = (last - first).round().clip(1, 2 * max(photo.size)).astype(int).tolist()
    nodes = project(plane, even_grid(first, last, (17, 17)))
    return PageGeometry(photo.size, (width, height), pack_mesh(nodes, photo.size))
