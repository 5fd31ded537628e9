"""What a batch keeps of a photo's pixels. It is too bulky for memory, and is read on demand."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from pydantic import TypeAdapter

from docinspect.engine.captures.assessment.assess import Measurements
from docinspect.engine.captures.legibility.predict import Tile
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.render import prepare_page
from docinspect.engine.captures.repeats.signature import ink_of, landmarks_of, sketch_of
from docinspect.engine.io import images
from docinspect.engine.io.fingerprints import Fingerprint

type Pictures = Mapping[str, bytes]
"""One capture's, by the names below."""

THUMBNAIL = "thumbnail"
FINGERPRINT = "fingerprint"
TILES = "tiles"
SKETCH = "sketch"
LANDMARKS = "landmarks"
INK = "ink"

THUMBNAIL_SIDE = 400

_FINGERPRINT_SOURCE = 1024  # pixels: the smallest copy that a fingerprint can be taken from
_TILES = TypeAdapter(tuple[Tile, ...])


def pictures_of(photo: Pyramid, reading: Measurements) -> Pictures:
    """Make all that is kept of a photo that has just been scored."""
    assert reading.geometry
    reduced, _ = photo.level(max(reading.geometry.size) / reading.geometry.scale / THUMBNAIL_SIDE)
    page = prepare_page(reduced, reading.geometry, longest=THUMBNAIL_SIDE)
    return {
        THUMBNAIL: images.encode(page, quality=70),
        FINGERPRINT: fingerprint_of(photo).to_bytes(),
        TILES: _TILES.dump_json(reading.legibility.tiles),
    } | _signature(photo, reading)


def _signature(photo: Pyramid, reading: Measurements) -> dict[str, bytes]:
    """What finds the other shots of a page. One with no text has nothing to be known by."""
    if reading.legibility.accuracy is None or not reading.geometry:
        return dict.fromkeys((SKETCH, LANDMARKS, INK), b"")
    ink = ink_of(photo.grey, reading.geometry)
    landmarks = landmarks_of(ink)
    return {
        SKETCH: sketch_of(landmarks),
        LANDMARKS: landmarks.to_bytes(),
        INK: images.encode(ink, quality=50),
    }


def fingerprint_of(photo: Pyramid) -> Fingerprint:
    reduced, _ = photo.grey.level(0.75 * max(photo.size) / _FINGERPRINT_SOURCE)
    return Fingerprint.of(reduced)


def without_tiles(reading: Measurements) -> Measurements:
    return replace(reading, legibility=replace(reading.legibility, tiles=()))


def parse_tiles(stored: bytes) -> tuple[Tile, ...]:
    return _TILES.validate_json(stored) if stored else ()


class StoredFingerprints(Mapping[int, Fingerprint]):
    """The fingerprints of those captures among `keys` that have one, each read when it is used."""

    def __init__(self, read: Callable[[int, str], bytes], keys: Iterable[int]) -> None:
        self._read = read
        self._keys = dict.fromkeys(key for key in keys if read(key, FINGERPRINT))

    def __getitem__(self, key: int) -> Fingerprint:
        if key not in self._keys:
            raise KeyError(key)
        return Fingerprint.from_bytes(self._read(key, FINGERPRINT))

    def __iter__(self) -> Iterator[int]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
