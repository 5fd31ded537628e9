"""What we know of particular libraries, from their own documentation and their users' reports."""

import re
from urllib.parse import parse_qs, urlsplit

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import tr

PAUSE = 0.3
"""Seconds between two pages. Longer is kinder to the library, and slower for the user."""

_GALLICA_PAUSE = 13  # seconds: it allows five large images a minute
_GALLICA_SMALL = 1_000  # pixels
_MANIFESTS = {  # the address of a book in a library's own viewer, and that of its manifest
    r"gallica\.bnf\.fr/ark:/12148/(\w+)": "https://gallica.bnf.fr/iiif/ark:/12148/{}/manifest.json",
    r"archive\.org/details/([\w.-]+)": "https://iiif.archive.org/iiif/3/{}/manifest.json",
    r"digitale-sammlungen\.de/(?:\w\w/)?(?:view|details)/(bsb\d+)": (
        "https://api.digitale-sammlungen.de/iiif/presentation/v2/{}/manifest"
    ),
}
_WEB_ADDRESS = re.compile(
    r"https?://([^\s/?#@]*@)?([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?([/?#].*)?", re.I
)


def manifest_address(typed: str) -> str:
    """The manifest that a user means by an address, which may be that of a viewer."""
    address = typed.strip()
    if not _WEB_ADDRESS.fullmatch(address):
        raise DocinspectError(tr("A book’s address must begin with http:// or https://."))
    asked = parse_qs(urlsplit(address).query)
    for shown in (*asked.get("manifest", ()), *asked.get("iiif-content", ())):
        if _WEB_ADDRESS.fullmatch(shown):
            return shown
    for viewer, manifest in _MANIFESTS.items():
        if book := re.match(rf"https?://(?:www\.)?{viewer}", address):
            return manifest.format(book[1])
    return address


def without_password(address: str) -> str:
    """The address as it may be saved and shown to others."""
    return re.sub(r"^(\w+://)[^/?#]*@", r"\1", address)


def pause_after(address: str, width: int) -> float:
    """Seconds to wait after an image, `width` pixels wide, has come from this address."""
    is_gallica = re.match(r"https?://(gallica|openapi)\.bnf\.fr/", address)
    return _GALLICA_PAUSE if is_gallica and width > _GALLICA_SMALL else PAUSE
