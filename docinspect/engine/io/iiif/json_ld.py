"""Reading IIIF's JSON, where any key may hold one value or a list, in either version's style."""

import html
import re
from typing import Any

from docinspect.engine.i18n import language

type Node = dict[str, Any]

_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_LONGEST_TEXT = 2_000  # characters
_LARGEST_SIDE = 10_000_000  # pixels


def as_list(value: object) -> list[Any]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def nodes(value: object) -> list[Node]:
    return [each for each in as_list(value) if isinstance(each, dict)]


def id_of(value: object) -> str:
    """The address of a node, which may be given in place of the node itself."""
    if isinstance(value, dict):
        value = value.get("id") or value.get("@id")
    return _encodable(value).strip() if isinstance(value, str) else ""


def type_of(node: Node) -> str:
    """A node's type without its prefix: "Manifest" for "sc:Manifest"."""
    types = as_list(node.get("type") or node.get("@type") or "")
    return str(types[0]).rpartition(":")[2]


def whole_number(value: object) -> int:
    """A positive number, even if it is written as text. Otherwise 0."""
    digits = re.fullmatch(r"(\d{1,15})(\.\d*)?", str(value))
    return int(digits[1]) if digits else 0


def size_of(node: Node) -> tuple[int, int] | None:
    size = whole_number(node.get("width")), whole_number(node.get("height"))
    return size if all(0 < side < _LARGEST_SIDE for side in size) else None


def translations(value: object) -> dict[str, list[str]]:
    """A label's texts, without markup, by two-letter language. "" stands for no language."""
    texts: dict[str, list[str]] = {}
    for each in as_list(value):
        if not isinstance(each, dict):
            each = {"none": each}
        elif "@value" in each:
            each = {str(each.get("@language") or "none"): each["@value"]}
        for code, values in each.items():
            for text in filter(None, map(_plain, as_list(values))):
                texts.setdefault("" if code.endswith("none") else code[:2], []).append(text)
    return texts


def text_of(value: object) -> str:
    """A label in the user's language, or else in no language, or else in any."""
    texts = translations(value)
    chosen = next((texts[code] for code in (language(), "", *texts) if code in texts), [])
    return "; ".join(dict.fromkeys(chosen))[:_LONGEST_TEXT]


def _plain(value: object) -> str:
    if type(value) not in (str, int):
        return ""
    text = _encodable(html.unescape(_MARKUP.sub(" ", str(value))))
    return "".join(filter(str.isprintable, " ".join(text.split())))


def _encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, which no file can."""
    return text.encode(errors="replace").decode()
