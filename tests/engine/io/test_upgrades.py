from pathlib import Path

import pytest

from docinspect.engine.errors import FileError
from docinspect.engine.io.upgrades import upgrade

STEPS = [lambda done: done.append("1 to 2"), lambda done: done.append("2 to 3")]


@pytest.mark.parametrize("version, steps", [(1, ["1 to 2", "2 to 3"]), (2, ["2 to 3"]), (3, [])])
def test_a_file_gets_the_steps_that_it_lacks_in_order(version, steps):
    upgrade(Path("c.h5"), done := [], version, STEPS)
    assert done == steps


@pytest.mark.parametrize("version, cause", [(4, "newer version"), (0, "damaged")])
def test_an_unknown_version_is_refused(version, cause):
    with pytest.raises(FileError, match=cause):
        upgrade(Path("c.h5"), [], version, STEPS)
