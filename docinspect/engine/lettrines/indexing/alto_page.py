"""The drop capitals that an ALTO or PAGE file marks on its page."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from docinspect.engine.errors import FileError, as_file_error
from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.features.extract import RelativeBox

MAX_BYTES = 100_000_000

_DROP_CAPITAL = re.compile(r"drop[-_ ]?cap|lettrine|\binitiale?\b", re.IGNORECASE)
_ROOTS = ("alto", "PcGts")
_ALTO_ZONES = ("TextBlock", "Illustration", "GraphicalElement", "ComposedBlock")


@dataclass(frozen=True)
class Layout:
    image_name: str
    """The page's file name as the layout gives it, with no folder."""
    zones: tuple[RelativeBox, ...]


def read_layout(path: Path) -> Layout | None:
    """Return None for XML of any other kind."""
    try:
        with as_file_error(path), path.open("rb") as file:
            events = ElementTree.iterparse(file, events=("start",))
            root = next(events)[1]
            if _tag(root) not in _ROOTS:
                return None
            if path.stat().st_size > MAX_BYTES:
                raise FileError(path, tr("the layout file is over {n} MB", n=MAX_BYTES // 10**6))
            file.seek(0)
            root = ElementTree.parse(file).getroot()
        page = next(root.iterfind(".//{*}Page"))
        name = page.get("imageFilename") or root.findtext(".//{*}fileName") or ""
        zones = _alto_zones(root, page) if _tag(root) == "alto" else _page_zones(page)
        boxes = dict.fromkeys(box for box in zones if box.area)
        return Layout(PureWindowsPath(name.strip()).name, tuple(boxes))
    except DefusedXmlException:
        raise FileError(path, tr("the XML declares entities, which we never expand")) from None
    except (ParseError, StopIteration, LookupError, ValueError, ZeroDivisionError):
        cause = tr("the layout file is broken, so its page was passed over")
        raise FileError(path, cause, tr("Export it again.")) from None


def _alto_zones(root: Element, page: Element) -> Iterator[RelativeBox]:
    tags = {
        tag.get("ID")
        for tag in root.iterfind(".//{*}Tags/*")
        if _DROP_CAPITAL.search(tag.get("LABEL", ""))
    }
    for zone in page.iter():
        marked = tags.intersection(zone.get("TAGREFS", "").split()) or _DROP_CAPITAL.search(
            zone.get("TYPE", "")
        )
        if marked and _tag(zone) in _ALTO_ZONES:
            polygon = zone.find("{*}Shape/{*}Polygon")
            if polygon is None:
                x, y, width, height = (
                    float(zone.attrib[key]) for key in ("HPOS", "VPOS", "WIDTH", "HEIGHT")
                )
                points = f"{x} {y} {x + width} {y + height}"
            else:
                points = polygon.attrib["POINTS"]
            yield _bounds(points, page.attrib["WIDTH"], page.attrib["HEIGHT"])


def _page_zones(page: Element) -> Iterator[RelativeBox]:
    for zone in page.iter():
        kind = f"{zone.get('type', '')} {zone.get('custom', '')}"
        coordinates = zone.find("{*}Coords")
        if _tag(zone).endswith("Region") and _DROP_CAPITAL.search(kind) and coordinates is not None:
            yield _bounds(
                coordinates.attrib["points"], page.attrib["imageWidth"], page.attrib["imageHeight"]
            )


def _bounds(points: str, width: str, height: str) -> RelativeBox:
    numbers = [float(number) for number in points.replace(",", " ").split()]
    xs, ys = [x / float(width) for x in numbers[::2]], [y / float(height) for y in numbers[1::2]]
    if not math.isfinite(sum(xs + ys)):
        raise ValueError(points)
    return RelativeBox(max(min(xs), 0), max(min(ys), 0), min(max(xs), 1), min(max(ys), 1))


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
