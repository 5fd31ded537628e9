import os
import shutil

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"

import cv2
import pytest
from hypothesis import HealthCheck, settings

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.io import images
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.samples.camera import Shot
from docinspect.samples.initials import draw_initial, sample_initials
from docinspect.samples.photos import photo_of, printed_page
from tests.drawn import LETTERS, STYLES
from tests.inbox import score_quickly

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
cv2.setNumThreads(1)


def pytest_addoption(parser):
    parser.addoption(
        "--actions", type=int, default=250, help="How long the window is used at random."
    )


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own documents or settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    for name in ("cache", "data", "documents", "log"):
        monkeypatch.setattr(
            f"platformdirs.user_{name}_path", lambda *_, name=name, **__: folder / name
        )
    return folder


@pytest.fixture(scope="session")
def sampled():
    return list(sample_initials())


@pytest.fixture(scope="session")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    for number, style in enumerate(STYLES):
        (folder / "initials" / style).mkdir(parents=True)
        for seed, letter in enumerate(LETTERS, start=10 * number):
            content = images.encode(draw_initial(style, letter, seed), quality=92, dpi=(300, 300))
            (folder / "initials" / style / f"{letter}.jpg").write_bytes(content)
    with Collection(folder / "initials.h5", create=True) as collection:
        index(collection, [folder / "initials"])
    return folder


@pytest.fixture
def initials(drawn, tmp_path):
    """A folder of drawn initials, as `<style>/<letter>.jpg`, that the test may change."""
    return shutil.copytree(drawn / "initials", tmp_path / "study" / "initials")


@pytest.fixture
def store(drawn, initials):
    """A collection of `initials`, beside them."""
    return shutil.copy(drawn / "initials.h5", initials.parent / "initials.h5")


@pytest.fixture
def collection(store):
    with Collection(store) as opened:
        yield opened


@pytest.fixture(scope="session")
def photographed(tmp_path_factory):
    folder, page = tmp_path_factory.mktemp("photographed"), printed_page()
    shots = {
        "sharp": photo_of(page),
        "blurred": photo_of(page, Shot(defocus=7)),
        "blank": photo_of(printed_page(lines=0)),
    }
    for name, pixels in shots.items():
        (folder / f"{name}.jpg").write_bytes(images.encode(pixels, quality=92))
    return folder


@pytest.fixture
def photos(photographed, tmp_path):
    """A folder with `blank.jpg`, `blurred.jpg` and `sharp.jpg`, that the test may change."""
    return shutil.copytree(photographed, tmp_path / "desk" / "photos")


@pytest.fixture
def inbox(tmp_path, monkeypatch):
    """An empty folder for the numbered photos of `tests.inbox`, with their quick scorer."""
    score_quickly(monkeypatch)
    (tmp_path / "inbox").mkdir()
    return tmp_path / "inbox"


@pytest.fixture
def day(inbox):
    """An empty batch beside `inbox`."""
    with Batch(inbox.parent / "day.batch", create=True) as batch:
        yield batch
