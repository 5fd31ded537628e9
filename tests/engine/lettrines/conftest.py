import pytest

from docinspect.engine.images import to_grey
from docinspect.engine.lettrines.descriptors import describe
from docinspect.engine.lettrines.framing import reduce
from docinspect.engine.lettrines.samples import sample_initials


@pytest.fixture(scope="session")
def sampled():
    return list(sample_initials())


@pytest.fixture(scope="session")
def sampled_thumbnails(sampled):
    return [to_grey(reduce(sample.pixels)) for sample in sampled]


@pytest.fixture(scope="session")
def sampled_descriptors(sampled_thumbnails):
    return [describe(thumbnail) for thumbnail in sampled_thumbnails]
