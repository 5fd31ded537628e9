"""The one PDF writer. Each page goes to the file as it comes, so memory does not grow.

reportlab and pdfium both hold a whole document until it is saved, which is why the few objects
that we need are written here. The section numbers are those of ISO 32000-1.
"""

import itertools
import re
import struct
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

from docinspect.engine.errors import as_file_error, printable
from docinspect.engine.io.outputs import PDF_MARK, is_our_pdf
from docinspect.engine.io.pdf import font
from docinspect.engine.io.pdf.sheets import EmbeddedImage, Sheet, Text

_FONT_NAME = "/DOCINS+NotoSerif"  # a subset's name begins with six capitals
_VISIBLE, _INVISIBLE = 0, 3  # text rendering modes
_MAPPINGS_A_BLOCK = 100  # the most that a CMap allows
_PAGES_A_BRANCH = 64  # so that a viewer finds a page without reading all those before it
_OUR_ENDING = re.compile(rb"\n<</Size \d+/Root \d+ 0 R/Info \d+ 0 R>>\nstartxref\n\d+\n%%EOF\n\Z")
_LONGEST_ENDING = 128  # bytes


def write_pdf(file: BinaryIO, sheets: Iterable[Sheet], title: str = "") -> int:
    """Write the sheets, taking one at a time, and return how many there were.

    With no sheets nothing is written, since a PDF must have a page.
    """
    remaining = iter(sheets)
    if (first := next(remaining, None)) is None:
        return 0
    document = _Document(file, title)
    for sheet in itertools.chain([first], remaining):
        document.add_page(sheet)
    return document.finish()


def is_as_written(path: Path) -> bool:
    """Whether a file is a PDF of ours that no other program has saved since, as with a note."""
    if not is_our_pdf(path):
        return False
    with as_file_error(path), path.open("rb") as file:
        file.seek(max(path.stat().st_size - _LONGEST_ENDING, 0))
        return bool(_OUR_ENDING.search(file.read()))


class _Objects:
    """Numbered objects, and the table of where each lies in the file (7.5)."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets: list[int] = []
        self._written = 0
        self._write(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")

    def reserve(self) -> int:
        """Give a number to an object that others must name before it can be written."""
        self._offsets.append(0)
        return len(self._offsets)

    def add(self, entries: str, stream: bytes | None = None, *, number: int = 0) -> int:
        """Write a dictionary, with its stream if it has one, and return its number."""
        number = number or self.reserve()
        self._offsets[number - 1] = self._written
        if stream is None:
            self._write(f"{number} 0 obj\n<<{entries}>>\nendobj\n".encode())
        else:
            self._write(f"{number} 0 obj\n<<{entries}/Length {len(stream)}>>\nstream\n".encode())
            self._write(stream)
            self._write(b"\nendstream\nendobj\n")
        return number

    def add_compressed(self, stream: bytes, entries: str = "") -> int:
        return self.add(f"{entries}/Filter/FlateDecode", zlib.compress(stream))

    def finish(self, catalogue: int, information: int) -> None:
        start, size = self._written, len(self._offsets) + 1
        self._write(f"xref\n0 {size}\n0000000000 65535 f \n".encode())
        for offset in self._offsets:
            self._write(f"{offset:010} 00000 n \n".encode())
        trailer = f"<</Size {size}/Root {catalogue} 0 R/Info {information} 0 R>>"
        self._write(f"trailer\n{trailer}\nstartxref\n{start}\n%%EOF\n".encode())

    def _write(self, content: bytes) -> None:
        self._file.write(content)
        self._written += len(content)


class _Document:
    def __init__(self, file: BinaryIO, title: str) -> None:
        self._objects = _Objects(file)
        self._information = self._objects.add(f"/Creator({PDF_MARK})/Title{_string(title)}")
        self._font = 0
        self._codes: dict[str, int] = {}  # of the characters used so far, from 1
        self._branches: list[tuple[int, list[int]]] = []  # each with its pages
        self._bookmarks: list[tuple[str, int]] = []

    def add_page(self, sheet: Sheet) -> None:
        images = "".join(
            f"/I{n} {self._add_image(image)} 0 R" for n, (image, _) in enumerate(sheet.images)
        )
        resources = f"/XObject<<{images}>>"
        if sheet.texts or sheet.hidden_texts:
            self._font = self._font or self._objects.reserve()
            resources += f"/Font<</F {self._font} 0 R>>"
        contents = self._objects.add_compressed("\n".join(self._drawing(sheet)).encode())
        if not self._branches or len(self._branches[-1][1]) == _PAGES_A_BRANCH:
            self._branches.append((self._objects.reserve(), []))
        branch, pages = self._branches[-1]
        page = self._objects.add(
            f"/Type/Page/Parent {branch} 0 R/MediaBox[0 0 {_numbers(*sheet.size)}]"
            f"/Resources<<{resources}>>/Contents {contents} 0 R"
        )
        pages.append(page)
        if sheet.bookmark:
            self._bookmarks.append((sheet.bookmark, page))

    def finish(self) -> int:
        tree, count = self._objects.reserve(), sum(len(pages) for _, pages in self._branches)
        for branch, pages in self._branches:
            self._objects.add(
                f"/Type/Pages/Parent {tree} 0 R/Kids{_references(pages)}/Count {len(pages)}",
                number=branch,
            )
        branches = _references([branch for branch, _ in self._branches])
        self._objects.add(f"/Type/Pages/Kids{branches}/Count {count}", number=tree)
        if self._font:
            self._add_font()
        catalogue = f"/Type/Catalog/Pages {tree} 0 R/ViewerPreferences<</PrintScaling/None>>"
        if self._bookmarks:
            catalogue += f"/Outlines {self._add_outline()} 0 R/PageMode/UseOutlines"
        self._objects.finish(self._objects.add(catalogue), self._information)
        return count

    def _add_image(self, image: EmbeddedImage) -> int:
        width, height = image.size
        entries = f"/Type/XObject/Subtype/Image/Width {width}/Height {height}{image.coding}"
        return self._objects.add(entries, image.content)

    def _drawing(self, sheet: Sheet) -> Iterable[str]:
        """The page's operators (8 and 9). A PDF measures upwards, from the foot of the page."""
        foot = sheet.size[1]
        yield from self._lines(sheet.hidden_texts, foot, _INVISIBLE)
        for n, (_, (x, y, width, height)) in enumerate(sheet.images):
            yield f"q {_numbers(width, 0, 0, height, x, foot - y - height)} cm /I{n} Do Q"
        for x, y, width, height in sheet.rules:
            yield f"{_numbers(x, foot - y - height, width, height)} re f"
        yield from self._lines(sheet.texts, foot, _VISIBLE)

    def _lines(self, texts: Sequence[Text], foot: float, mode: int) -> Iterable[str]:
        for text, x, y, size, stretch in texts:
            codes = "".join(
                f"{self._codes.setdefault(each, len(self._codes) + 1):04x}"
                for each in printable(text)
            )
            style = f"{mode} Tr /F {size:.3f} Tf {100 * stretch:.2f} Tz"
            yield f"BT {style} {_numbers(x, foot - y)} Td <{codes}> Tj ET"

    def _add_font(self) -> None:
        """Embed the characters that were used, as a composite font (9.7)."""
        objects, characters = self._objects, list(self._codes)
        truetype, glyphs = font.subset(characters)
        program = objects.add_compressed(truetype, f"/Length1 {len(truetype)}")
        ascent, descent = round(1000 * font.ASCENT), -round(1000 * font.DESCENT)
        descriptor = objects.add(
            f"/Type/FontDescriptor/FontName{_FONT_NAME}/Flags 4/ItalicAngle 0/StemV 80"
            f"/FontBBox[-700 -400 2800 1100]/Ascent {ascent}/Descent {descent}/CapHeight 714"
            f"/FontFile2 {program} 0 R"
        )
        glyph_map = objects.add_compressed(struct.pack(f">{len(glyphs) + 1}H", 0, *glyphs))
        widths = " ".join(f"{1000 * font.text_width(each):.0f}" for each in characters)
        descendant = objects.add(
            f"/Type/Font/Subtype/CIDFontType2/BaseFont{_FONT_NAME}/W[1[{widths}]]"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            f"/FontDescriptor {descriptor} 0 R/CIDToGIDMap {glyph_map} 0 R"
        )
        to_unicode = objects.add_compressed(_unicode_map(self._codes).encode())
        objects.add(
            f"/Type/Font/Subtype/Type0/BaseFont{_FONT_NAME}/Encoding/Identity-H"
            f"/DescendantFonts[{descendant} 0 R]/ToUnicode {to_unicode} 0 R",
            number=self._font,
        )

    def _add_outline(self) -> int:
        """Write the bookmarks, as a doubly linked list (12.3.3)."""
        outline = self._objects.reserve()
        items = [self._objects.reserve() for _ in self._bookmarks]
        for n, (title, page) in enumerate(self._bookmarks):
            entries = f"/Title{_string(title)}/Parent {outline} 0 R/Dest[{page} 0 R/Fit]"
            if n > 0:
                entries += f"/Prev {items[n - 1]} 0 R"
            if n + 1 < len(items):
                entries += f"/Next {items[n + 1]} 0 R"
            self._objects.add(entries, number=items[n])
        entries = f"/Type/Outlines/First {items[0]} 0 R/Last {items[-1]} 0 R/Count {len(items)}"
        return self._objects.add(entries, number=outline)


def _unicode_map(codes: dict[str, int]) -> str:
    """The CMap by which a viewer searches and copies our text (9.10.3)."""
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ]
    mappings = [f"<{code:04x}> <{each.encode('utf-16-be').hex()}>" for each, code in codes.items()]
    for start in range(0, len(mappings), _MAPPINGS_A_BLOCK):
        block = mappings[start : start + _MAPPINGS_A_BLOCK]
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return "\n".join(lines)


def _string(text: str) -> str:
    return f"<feff{printable(text).encode('utf-16-be').hex()}>"


def _numbers(*values: float) -> str:
    return " ".join(f"{value:.4f}" for value in values)


def _references(numbers: Iterable[int]) -> str:
    return "[" + " ".join(f"{number} 0 R" for number in numbers) + "]"
