"""The drop capitals that an ALTO or PAGE file marks on its pages."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from docinspect.engine.errors import FileError, as_file_error
from docinspect.engine.i18n import tr

MAX_BYTES = 100_000_000

type Zone = tuple[float, float, float, float]
"""Left, top, right and bottom, in the layout's own unit."""

_DROP_CAPITAL = re.compile(
    r"drop[-_ ]?cap|lettrine|lettres?[-_ ]?orn|(?<![a-z])initial(e|es|en|s)?(zone|(?![a-z]))",
    re.IGNORECASE,
)
_ROOTS = ("alto", "PcGts")
_ALTO_ZONES = ("TextBlock", "Illustration", "GraphicalElement", "ComposedBlock")


@dataclass(frozen=True)
class PageLayout:
    zones: tuple[Zone, ...]
    size: tuple[float, float] | None
    """The page's width and height in the zones' unit. ALTO may leave them out."""
    number: int | None
    """Its place in the book, if the layout says."""


@dataclass(frozen=True)
class Layout:
    image_name: str
    """The image's file name as the layout gives it, with no folder."""
    pages: tuple[PageLayout, ...]
    in_pixels: bool
    """Whether the unit is the pixel, rather than a length on the paper."""


def read_layout(path: Path) -> Layout | None:
    """Return None for XML of any other kind."""
    try:
        with as_file_error(path), path.open("rb") as file:
            _, root = next(ElementTree.iterparse(file, events=("start",)))
            if _tag(root) not in _ROOTS:
                return None
            if path.stat().st_size > MAX_BYTES:
                raise FileError(path, tr("the layout file is over {n} MB", n=MAX_BYTES // 10**6))
            file.seek(0)
            root = ElementTree.parse(file).getroot()
        return _alto_layout(root) if _tag(root) == "alto" else _page_layout(root)
    except DefusedXmlException:
        raise FileError(path, tr("the XML declares entities, which we never expand")) from None
    except ParseError, StopIteration, LookupError, ValueError:
        raise FileError(path, tr("the layout file is broken"), tr("Export it again.")) from None


def _alto_layout(root: Element) -> Layout:
    tags = {
        tag.get("ID", "")
        for tag in root.iterfind(".//{*}Tags/*")
        if _DROP_CAPITAL.search(tag.get("LABEL", ""))
    }
    pages = []
    for page in root.iterfind(".//{*}Page"):
        number = page.get("PHYSICAL_IMG_NR", "")
        zones = tuple(_alto_zones(page, tags))
        size = _size(page.get("WIDTH"), page.get("HEIGHT"))
        pages.append(PageLayout(zones, size, int(number) if number.isdecimal() else None))
    unit = root.findtext(".//{*}MeasurementUnit", "pixel").strip()
    return Layout(_file_name(root.findtext(".//{*}fileName", "")), tuple(pages), unit == "pixel")


def _alto_zones(page: Element, tags: set[str]) -> Iterator[Zone]:
    for zone in page.iter():
        if _tag(zone) not in _ALTO_ZONES:
            continue
        is_tagged = not tags.isdisjoint(zone.get("TAGREFS", "").split())
        if not is_tagged and not _DROP_CAPITAL.search(zone.get("TYPE", "")):
            continue
        if (polygon := zone.find("{*}Shape/{*}Polygon")) is not None:
            yield _bounds(_numbers(polygon.attrib["POINTS"]))
        else:
            x, y, width, height = (
                float(zone.attrib[key]) for key in ("HPOS", "VPOS", "WIDTH", "HEIGHT")
            )
            yield _bounds([x, y, x + width, y + height])


def _page_layout(root: Element) -> Layout:
    page = next(root.iterfind("{*}Page"))
    size = _size(page.get("imageWidth"), page.get("imageHeight"))
    layout = PageLayout(tuple(_page_zones(page)), size, None)
    return Layout(_file_name(page.get("imageFilename", "")), (layout,), in_pixels=True)


def _page_zones(page: Element) -> Iterator[Zone]:
    for zone in page.iter():
        kind = f"{zone.get('type', '')} {zone.get('custom', '')}"
        if not _tag(zone).endswith("Region") or not _DROP_CAPITAL.search(kind):
            continue
        if (outline := zone.find("{*}Coords")) is None:
            continue
        if "points" in outline.attrib:
            yield _bounds(_numbers(outline.attrib["points"]))
        else:  # until 2013, each point was an element
            yield _bounds([float(point.attrib[axis]) for point in outline for axis in "xy"])


def _size(width: str | None, height: str | None) -> tuple[float, float] | None:
    size = float(width or 0), float(height or 0)
    return size if all(0 < side < math.inf for side in size) else None


def _numbers(points: str) -> list[float]:
    return [float(number) for number in re.sub("[,()]", " ", points).split()]


def _bounds(coordinates: list[float]) -> Zone:
    """The box around points given as x, y, x, y and so on."""
    if not math.isfinite(sum(coordinates)):
        raise ValueError(coordinates)
    xs, ys = coordinates[::2], coordinates[1::2]
    return min(xs), min(ys), max(xs), max(ys)


def _file_name(path: str) -> str:
    return PureWindowsPath(path.strip()).name


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
