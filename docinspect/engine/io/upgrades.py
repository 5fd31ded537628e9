"""Bringing a stored file up to date. Each format lists its steps; the first takes version 1 to 2.

The caller runs `upgrade` inside one transaction, so that a crash leaves the old file whole. For a
file that cannot be written, it runs on a copy in memory.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from docinspect.engine.errors import damaged, newer_version


def latest_version(steps: Sequence[object]) -> int:
    return len(steps) + 1


def upgrade[Content](
    path: Path, content: Content, version: int, steps: Sequence[Callable[[Content], None]]
) -> None:
    """Run on `content`, read from `path` in format `version`, the steps that it has not had."""
    if version > latest_version(steps):
        raise newer_version(path)
    if version < 1:
        raise damaged(path)
    for step in steps[version - 1 :]:
        step(content)
