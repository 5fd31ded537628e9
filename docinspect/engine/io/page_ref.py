"""A file and a page of it: the one way to name a source, in both jobs."""

from dataclasses import dataclass
from pathlib import Path

from docinspect.engine.io.images import Picture, pixel_count, read_picture


@dataclass(frozen=True, order=True)
class PageRef:
    """Pages are counted from 1. Only PDF and TIFF files have more than one."""

    path: Path
    page: int = 1

    def read(self, *, grey: bool = False, longest: int | None = None) -> Picture:
        """Decode the page, upright. Given `longest`, no side exceeds that many pixels."""
        return read_picture(self.path, self.page, grey=grey, longest=longest)

    def pixel_count(self) -> int:
        """How large the page is, going by the file's header; 0 where that says nothing."""
        return pixel_count(self.path, self.page)
