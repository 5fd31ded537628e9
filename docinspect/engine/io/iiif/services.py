"""The Image API, versions 1.1, 2 and 3: the addresses of a page's image and of its parts."""

import math
import re
from typing import Self

from pydantic import BaseModel

from docinspect.engine.io.decoders.headers import MAX_PIXELS
from docinspect.engine.io.iiif.json_ld import (
    Node,
    as_list,
    id_of,
    nodes,
    size_of,
    type_of,
    whole_number,
)

_VERSION = re.compile(r"(?:ImageService|/api/image/|/image-api/)([123])?")
_LEVEL = re.compile(r"level([012])")


class Service(BaseModel, frozen=True):
    """A server's offer of one image. Sizes are width and height in pixels."""

    address: str
    version: int = 2
    level: int = 1
    """At level 0 a server has only the whole image and `sizes`, and cuts no regions."""
    size: tuple[int, int] | None = None
    sizes: tuple[tuple[int, int], ...] = ()
    widest: int | None = None
    """The greatest width that the server's limits, and ours, allow, if less than the image's."""

    @classmethod
    def of(cls, node: Node) -> Self | None:
        """Read a service as a manifest names it. None for any other kind, such as search."""
        kind = _kind(node)
        if not id_of(node) or not (_VERSION.search(kind) or _LEVEL.search(kind)):
            return None
        return cls(address=id_of(node).removesuffix("/info.json").rstrip("/")).described_by(node)

    def described_by(self, node: Node) -> Self:
        """Take in what the service's `info.json`, or its entry in the manifest, says."""
        kind, size = _kind(node), size_of(node) or self.size
        version = next(filter(None, _VERSION.findall(kind)), self.version)
        level = next(iter(_LEVEL.findall(kind)), self.level)
        sizes = sorted(filter(None, map(size_of, nodes(node.get("sizes")))), reverse=True)
        return type(self)(
            address=self.address,
            version=int(version),
            level=int(level),
            size=size,
            sizes=tuple(sizes) or self.sizes,
            widest=_widest(node, size) if size else None,
        )

    def image_addresses(self, width: int | None) -> list[str]:
        """The ways to ask for the whole image, the best first. With no `width`, for the largest."""
        widths = [each for each in (width, self.widest) if each]
        is_reduced = widths and (self.size is None or min(widths) < self.size[0])
        # "max" also exists from version 2.1 on, where some servers refuse "full".
        largest = ["max"] if self.version == 3 else ["full", "max"]
        if not is_reduced:
            sizes = largest + self._listed(self.sizes)[:1]
        elif self.level > 0:
            sizes = [f"{min(widths)},", *largest]
        else:
            fitting = [size for size in self.sizes if size[0] <= min(widths)]
            sizes = self._listed(fitting)[:1] + largest
        return [self._address("full", size) for size in sizes]

    def region_address(self, x: int, y: int, width: int, height: int) -> str:
        """The address of a part of the image, given in the full image's pixels."""
        return self._address(f"{x},{y},{width},{height}", "max" if self.version == 3 else "full")

    def _listed(self, sizes: list[tuple[int, int]] | tuple[tuple[int, int], ...]) -> list[str]:
        return [f"{width},{height if self.version == 3 else ''}" for width, height in sizes]

    def _address(self, region: str, size: str) -> str:
        quality = "native" if self.version == 1 else "default"
        return f"{self.address}/{region}/{size}/0/{quality}.jpg"


def _kind(node: Node) -> str:
    """All that a service says of its own version and level, as one text."""
    said = [type_of(node), *as_list(node.get("@context")), *as_list(node.get("profile"))]
    return " ".join(each for each in said if isinstance(each, str))


def _widest(node: Node, size: tuple[int, int]) -> int | None:
    """Version 3 states its limits at the top, and version 2 within `profile`."""
    width, height = size
    scale = math.sqrt(MAX_PIXELS / (width * height))
    for limits in (node, *nodes(node.get("profile"))):
        max_width = whole_number(limits.get("maxWidth")) or math.inf
        max_height = whole_number(limits.get("maxHeight")) or max_width
        max_area = whole_number(limits.get("maxArea")) or math.inf
        scale = min(
            scale, max_width / width, max_height / height, math.sqrt(max_area / (width * height))
        )
    return max(math.floor(scale * width + 1e-6), 1) if scale < 1 else None
