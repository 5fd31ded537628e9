import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from docinspect.engine.captures.preparation.geometry import PageGeometry, even_grid, pack_mesh
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.render import flatten, page_tiles

from .drawing import PAGE

SIZE = PAGE.shape[::-1]
GRID = even_grid((40, 40), (660, 950), (20, 30))
NODES = GRID + 12 * np.sin(GRID[..., ::-1] / 110)
WAVY = PageGeometry(SIZE, (620, 910), pack_mesh(NODES, SIZE))


def test_a_stored_mesh_is_small_and_true_to_a_twentieth_of_a_pixel():
    assert np.abs(WAVY.nodes - NODES).max() < 0.05
    assert len(WAVY.mesh) < 2 * NODES.size


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.floats(0, 1), st.floats(0, 1), st.sampled_from([0, 90, 180, 270]))
def test_a_point_goes_to_the_photo_and_back(across, down, turn):
    geometry = WAVY.turned(turn)
    point = np.multiply([(across, down)], geometry.size)
    assert np.allclose(geometry.to_page(geometry.to_photo(point)), point, atol=0.1)


def test_a_turn_set_by_hand_turns_the_page_clockwise():
    page, turned = (flatten(Pyramid(PAGE), WAVY.turned(turn)) for turn in (0, 90))
    assert np.abs(np.rot90(page, -1).astype(int) - turned).mean() < 0.5


def test_a_tile_shows_what_the_page_shows_there():
    page = flatten(Pyramid(PAGE), WAVY)
    (tile,) = page_tiles(Pyramid(PAGE), WAVY, np.array([(300.0, 400.0)]), 40, 40)
    assert np.corrcoef(tile.ravel(), page[380:420, 280:320].ravel())[0, 1] > 0.95
