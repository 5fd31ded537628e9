"""Each lettrine as a PNG file of its own."""

from pathlib import Path

from docinspect.engine.io import images
from docinspect.engine.io.outputs import OutputFolder
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.column import Rows
from docinspect.engine.lettrines.collection.sources import Sources
from docinspect.engine.lettrines.exchange.plates import thumbnail_remarks
from docinspect.engine.workers import Job, parallel_map


def write_images(
    folder: Path, collection: Collection, rows: Rows, job: Job | None = None
) -> list[str]:
    """Write the lettrines at full size. Return a sentence if some are only thumbnails."""
    catalogue, sources = collection.catalogue, collection.catalogue.sources

    def encoded(row: int) -> tuple[bytes, bool]:
        pixels, is_full = collection.pixels(row)
        dpi = catalogue.dpi(row) if is_full else None
        return images.encode(pixels, "PNG", dpi=dpi and (dpi, dpi)), is_full

    rows, thumbnails = list(rows), 0
    with OutputFolder(folder, str(collection.path), catalogue.source_paths()) as output:
        pictures = parallel_map(encoded, rows, job, pixels=sources.pixel_count)
        for row, (png, is_full) in zip(rows, pictures, strict=True):
            # A thumbnail has a key of its own, so that it never replaces a full picture.
            ending = ".png" if is_full else "_thumbnail.png"
            output.put(f"{collection.path}#{row}{ending}", _stem(sources, row) + ending, "", png)
            thumbnails += not is_full
    return thumbnail_remarks(thumbnails)


def _stem(sources: Sources, row: int) -> str:
    """Such as `herbal_p12_76_709`: its file, its page, and its corner on that page."""
    parts = [sources.path(row).stem]
    if sources.records["page_count"][row] > 1:
        parts.append(f"p{sources.page(row).page}")
    if sources.is_cut[row]:
        parts += map(str, sources.box_in_pixels(row)[:2])
    return "_".join(parts)
