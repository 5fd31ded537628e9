import cv2
import numpy as np
import pytest

from docinspect.engine.captures.page.segmentation import segment


@pytest.mark.parametrize("scale", [0.5, 1, 4])
def test_the_box_is_the_page_despite_its_text_and_a_smaller_bright_thing(scale):
    photo = np.full((750, 1000), 60, np.uint8)
    photo[100:650, 300:800] = 225
    photo[40:140, 50:150] = 255
    photo[150:600:25, 340:760] = 0
    photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)

    found = segment(photo)

    assert np.divide(found.box, scale) == pytest.approx((300, 100, 500, 550), abs=5)
    assert found.crop(photo).shape == (found.box[3], found.box[2])
    assert found.median.shape == found.mask.shape
    assert found.median[found.mask == 255].min() > 100


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 1), (701, 903)])
@pytest.mark.parametrize("level", [0, 200])
def test_one_grey_is_all_page(shape, level):
    assert segment(np.full(shape, level, np.uint8)).box == (0, 0, shape[1], shape[0])
