import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from docinspect.engine.captures.preparation.geometry import even_grid
from docinspect.engine.captures.preparation.pyramid import Pyramid


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_copy_of_a_turned_jpeg_is_upright_and_in_rgb(tmp_path, orientation):
    exif, path = Image.Exif(), tmp_path / "photo.jpg"
    exif[ExifTags.Base.Orientation] = orientation
    noise = np.random.default_rng(0).integers(256, size=(24, 40, 3), dtype=np.uint8)
    Image.fromarray(noise).save(path, exif=exif)
    with Image.open(path) as stored:
        shown = ImageOps.exif_transpose(stored)
    half = shown.reduce(2)

    photo = Pyramid.read(path)

    assert photo.size == photo.grey.size == shown.size
    assert np.array_equal(photo.pixels, shown)
    assert photo.grey.pixels == pytest.approx(np.array(shown.convert("L"), int), abs=1)
    sampled = photo.sample(even_grid((0, 0), shown.size, (2, 2)), half.size)
    assert sampled == pytest.approx(np.array(half, int), abs=1)
