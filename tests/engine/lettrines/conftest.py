import pytest

from docinspect.engine.io.images import to_grey
from docinspect.engine.lettrines.features.descriptors import describe
from docinspect.engine.lettrines.features.preprocess import reduce
from docinspect.samples.initials import sample_initials


@pytest.fixture(scope="session")
def sampled():
    return list(sample_initials())


@pytest.fixture(scope="session")
def sampled_thumbnails(sampled):
    return [to_grey(reduce(sample.pixels)) for sample in sampled]


@pytest.fixture(scope="session")
def sampled_descriptors(sampled_thumbnails):
    return [describe(thumbnail) for thumbnail in sampled_thumbnails]
