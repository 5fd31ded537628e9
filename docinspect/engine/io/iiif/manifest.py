"""A manifest, in Presentation API 2 or 3: a book's description and the images of its pages."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import tr
from docinspect.engine.io.iiif.json_ld import (
    Node,
    as_list,
    id_of,
    nodes,
    size_of,
    text_of,
    translations,
    type_of,
)
from docinspect.engine.io.iiif.services import Service
from docinspect.engine.io.images import MAX_PAGES

_METADATA_NAMES = {  # free text in a manifest: these are what libraries call them, the best first
    "title": ("title", "titre", "titel", "titolo", "título"),
    "date": (
        *("date", "publication date", "date of publication", "date issued", "date d'édition"),
        *("erscheinungsjahr", "erscheinungsdatum", "entstehungsjahr", "jahr", "datum", "year"),
        *("data", "fecha", "publication/creation"),
    ),
    "place": (
        *("place of publication", "placeofpublication", "place", "lieu d'édition", "lieu"),
        *("druckort", "erscheinungsort", "ort"),
    ),
    "printer": ("printer", "imprimeur", "drucker", "drucker / verleger"),
    "shelfmark": ("shelfmark", "shelf mark", "call number", "cote", "signatur", "segnatura"),
    "rights": ("rights", "license", "licence", "droits", "lizenz"),
}
_PLACED = re.compile(r"xywh=(\d{1,9}),(\d{1,9}),(\d{1,9}),(\d{1,9})$")
_NO_LABEL = re.compile(r"\W*|n\.? ?p\.?", re.IGNORECASE)  # NP is Gallica's "non paginé"
_MOST_REPEATS = 3  # of one label: each part of a book may start again at page 1
_NOT_IMAGES = ("Sound", "Video", "Text", "TextualBody", "ContentAsText", "Model")


class Description(BaseModel, frozen=True):
    """What the library says of a book. Any of it may be empty."""

    title: str = ""
    date: str = ""
    place: str = ""
    printer: str = ""
    shelfmark: str = ""
    rights: str = ""
    attribution: str = ""


class PageImage(BaseModel, frozen=True):
    """An image on a canvas, which is IIIF's word for a page."""

    page: int
    """The canvas's position in the book, from 1."""
    part: int = 1
    """Counts the images of one canvas, which nearly always has just one."""
    label: str = ""
    canvas: str = ""
    placement: tuple[int, int, int, int] | None = None
    """Where the whole image lies on its canvas: x, y, width and height."""
    address: str = ""
    """Perhaps of a reduced copy, or of no image at all: the service comes first."""
    service: Service | None = None


@dataclass(frozen=True)
class Manifest:
    description: Description
    pages: int
    images: list[PageImage]


def parse_manifest(content: bytes) -> Manifest:
    """Raises DocinspectError for anything but the manifest of one book that has images."""
    try:
        root = json.loads(content)
    except ValueError, RecursionError:
        root = None
    if isinstance(root, dict) and type_of(root) == "Collection":
        raise DocinspectError(
            tr("This address is a collection of books. Give the manifest of one of them.")
        )
    if not isinstance(root, dict) or not root.keys() & {"sequences", "items"}:
        raise DocinspectError(
            tr(
                "This address is not a IIIF manifest. On the library’s page for the book, copy the"
                " link behind the IIIF logo."
            )
        )
    sequence = next(iter(nodes(root.get("sequences"))), {})
    canvases = nodes(sequence.get("canvases") or root.get("items"))
    images = [
        image
        for page, (canvas, label) in enumerate(zip(canvases, _labels(canvases), strict=True), 1)
        for image in _images(canvas, page, label)
    ]
    if max(len(canvases), len(images)) > MAX_PAGES:
        raise DocinspectError(tr("This book has over {n} pages, which is our limit.", n=MAX_PAGES))
    if not images:
        raise DocinspectError(tr("This manifest has no images."))
    return Manifest(_description(root), len(canvases), images)


def _description(root: Node) -> Description:
    metadata: dict[str, str] = {}
    for entry in nodes(root.get("metadata")):
        for names in translations(entry.get("label")).values():
            metadata.setdefault(names[0].casefold().replace("’", "'"), text_of(entry.get("value")))
    said = {
        field: next(filter(None, map(metadata.get, names)), "")
        for field, names in _METADATA_NAMES.items()
    }
    licences = [id_of(each) for each in as_list(root.get("rights") or root.get("license"))]
    statements = [each.get("value") for each in nodes(root.get("requiredStatement"))]
    year = re.match(r"\d{4}", text_of(root.get("navDate")))
    # A catalogue record has the better title: Gallica's label, for one, is the shelfmark.
    is_catalogued = said["title"] and (said["date"] or said["shelfmark"])
    if not is_catalogued:
        said["title"] = text_of(root.get("label")) or said["title"]
    said["date"] = said["date"] or (year[0] if year else "")
    said["rights"] = text_of(licences) or said["rights"]
    return Description(**said, attribution=text_of(root.get("attribution") or statements))


def _labels(canvases: list[Node]) -> list[str]:
    """Each canvas's label, where it tells the page from others."""
    labels = [text_of(canvas.get("label")).strip("- ") for canvas in canvases]
    uses = Counter(labels)
    return [
        "" if _NO_LABEL.fullmatch(label) or uses[label] > _MOST_REPEATS else label
        for label in labels
    ]


def _images(canvas: Node, page: int, label: str) -> Iterator[PageImage]:
    annotations = nodes(canvas.get("images")) + [
        annotation for each in nodes(canvas.get("items")) for annotation in nodes(each.get("items"))
    ]
    part = 0
    for annotation in annotations:
        body = _first_choice(annotation.get("resource") or annotation.get("body"))
        # Where the canvas shows only a part of an image, we take all of it, and lose nothing.
        whole = _first_choice(body.get("full") or body.get("source"))
        image = whole or body
        service = next(filter(None, map(Service.of, nodes(image.get("service")))), None)
        if type_of(image) in _NOT_IMAGES or not (service or id_of(image)):
            continue
        part += 1
        yield PageImage(
            page=page,
            part=part,
            label=label,
            canvas=id_of(canvas),
            placement=None if whole else _placement(annotation, canvas),
            address=id_of(image),
            service=service,
        )


def _first_choice(value: object) -> Node:
    """A resource, or the first of its alternatives, such as the photograph in visible light."""
    resource = _first_resource(value)
    if type_of(resource) != "Choice":
        return resource
    options = (resource.get(key) for key in ("default", "item", "items"))
    return _first_resource([each for option in options for each in as_list(option)])


def _first_resource(value: object) -> Node:
    for each in as_list(value):
        if isinstance(each, dict):
            return each
        if isinstance(each, str) and each != "rdf:nil":
            return {"id": each}
    return {}


def _placement(annotation: Node, canvas: Node) -> tuple[int, int, int, int] | None:
    target = _first_resource(annotation.get("on") or annotation.get("target"))
    selector = _first_resource(target.get("selector"))
    if placed := _PLACED.search(str(selector.get("value", id_of(target)))):
        x, y, width, height = map(int, placed.groups())
        return x, y, width, height
    size = size_of(canvas)
    return (0, 0, *size) if size else None
