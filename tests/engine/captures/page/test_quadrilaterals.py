import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from docinspect.engine.captures.page.quadrilaterals import enclosing, fitted

QUAD = np.array([(0.2, 0.15), (0.8, 0.2), (0.85, 0.9), (0.1, 0.8)])


def border_of(corners):
    return np.linspace(corners, np.roll(corners, -1, axis=0), 80).reshape(-1, 2)


@pytest.mark.parametrize(("page", "desk"), [(220, 40), (204, 200), (40, 220)])
def test_sides_that_are_a_little_off_snap_to_the_edges(page, desk):
    picture = np.full((768, 768), desk, np.uint8)
    cv2.fillConvexPoly(picture, (QUAD * 768).astype(int), page)
    corners = fitted(border_of(QUAD + 0.008), picture)
    assert corners[corners[:, 0].argsort()] == pytest.approx(QUAD[[3, 0, 1, 2]], abs=0.003)


@settings(deadline=None, derandomize=True)
@given(arrays(float, (5, 2), elements=st.floats(0.05, 0.95)))
def test_enclosing_leaves_out_no_point_and_no_corner(points):
    grown = (enclosing(QUAD, points) * 1000).astype(np.float32)
    for point in np.vstack([points, QUAD]) * 1000:
        assert cv2.pointPolygonTest(grown, point.tolist(), True) > -0.01
