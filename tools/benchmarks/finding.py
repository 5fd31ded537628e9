"""Measure finding initials, telling pages from cut images, reading letters and photo queries.

The figures are for the held-out books. A network from the second round of training has learnt from
those too, as the shipped letter networks have: name the first round's folder to measure them.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from docinspect.engine import networks
from docinspect.engine.io.images import Grey, Pixels, decode, encode, read_grey, to_grey
from docinspect.engine.lettrines.blocks.alignment import Impression, impression
from docinspect.engine.lettrines.blocks.matching import find_block
from docinspect.engine.lettrines.detection.finder import Find, Kind, find_initials
from docinspect.engine.lettrines.detection.photos import initials_in_photo
from docinspect.engine.lettrines.detection.subject import Subject, subject_of
from docinspect.engine.lettrines.features.descriptors import describe
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.features.preprocess import reduce
from docinspect.engine.lettrines.letters.reader import LETTERS, canonical_letter, read_letter
from docinspect.samples.books import DrawnInitial, DrawnPage, close_up
from tools.benchmarks.figures import print_calibration
from tools.training.finder.sources import Cut, Material, Page, Zone, read_material

_SAME_PLACE = 0.5  # intersection over union


def zone_box(page: Page, zone: Zone) -> RelativeBox:
    return RelativeBox.around(np.reshape(zone.rectangle, (2, 2)) / page.grey.shape[::-1])


def best_overlap(box: RelativeBox, others: Iterable[RelativeBox]) -> float:
    return max((box.overlap(other) for other in others), default=0)


def is_false(find: Find, page: Page) -> bool:
    """Unless it lies mostly on a boxed initial or capital. Those boxes are often loose."""
    boxes = (zone_box(page, zone) for zone in page.zones if zone.kind in ("initial", "plain"))
    return all(find.box.intersection(box).area < find.box.area / 2 for box in boxes)


def print_finds(held_out: Material, _everything: Material) -> None:
    pages = held_out.pages
    overlaps: dict[str, list[float]] = {"initial": [], "plain": [], "ornament": [], "stamp": []}
    false: list[Find] = []
    for page in pages:
        finds = find_initials(page.grey, ornaments=True)
        letters = [find for find in finds if find.kind is not Kind.ORNAMENT]
        for zone in page.zones:
            rivals = letters if zone.kind in ("initial", "plain") else finds
            overlap = best_overlap(zone_box(page, zone), (find.box for find in rivals))
            overlaps[zone.kind].append(overlap)
        false += [find for find in letters if is_false(find, page)]
    print(f"{len(pages)} pages of {len({page.book for page in pages})} books")
    for kind, its in overlaps.items():
        found = [overlap for overlap in its if overlap >= _SAME_PLACE]
        median = f", median IoU {np.median(found):.3f}" if found else ""
        print(f"  {kind}: {len(found)} of {len(its)} cut{median}")
    for kind in (Kind.INITIAL, Kind.PLAIN):
        count = sum(find.kind is kind for find in false)
        print(f"  false finds called {kind}: {count}, or {count / len(pages):.3f} a page")


def print_subjects(held_out: Material, everything: Material) -> None:
    for title, material in (("held-out books", held_out), ("all books", everything)):
        cuts = [cut for cut in material.cuts if cut.path]
        pictures = {
            "pages": [reduce(page.grey) for page in material.pages],
            "initials": [cut.grey for cut in cuts if cut.kind in ("initial", "plain")],
            "graphics": [cut.grey for cut in cuts if cut.kind in ("ornament", "text")],
        }
        for name, its in pictures.items():
            counts = Counter(map(subject_of, its))
            taken = ", ".join(f"{subject} {counts[subject]}" for subject in Subject)
            print(f"{title}: {len(its)} {name} are taken for {taken}")


def print_letters(held_out: Material, _everything: Material) -> None:
    for folder in ("initials", "unlabelled", "books"):
        cuts = [cut for cut in held_out.cuts if _folder(cut) == folder]
        cuts = [cut for cut in cuts if canonical_letter(cut.letter) in set(LETTERS)]
        letters, confidences = zip(*(read_letter(cut.grey) for cut in cuts), strict=True)
        right = np.array(letters) == [canonical_letter(cut.letter) for cut in cuts]
        print_calibration(f"{len(cuts)} letters of {folder}", right, np.array(confidences))


def print_close_ups(held_out: Material, everything: Material) -> None:
    """Search among all the cut initials and all those boxed on pages."""
    cuts = [cut for cut in everything.cuts if cut.kind in ("initial", "plain")]
    thumbnails = [reduce(cut.grey) for cut in cuts]
    blocks = np.array([describe(each).block for each in thumbnails], np.float16)
    rows = {id(each): row for row, each in enumerate(thumbnails)}

    @lru_cache(None)
    def prepared(row: int) -> Impression:
        return impression(thumbnails[row])

    outcomes = Counter()
    for kind, original, photo in close_ups(held_out):
        quads = initials_in_photo(photo)
        _, verified = find_block(
            to_grey(quads[0].cut_from(photo) if quads else photo),
            blocks,
            lambda wanted: [thumbnails[row] for row in wanted],
            prepare=lambda each: prepared(rows[id(each)]),
        )
        outcomes[kind, any(np.array_equal(cuts[row].grey, original) for row in verified)] += 1
    for kind in ("on their own pages", "pasted into pages"):
        found, total = outcomes[kind, True], outcomes[kind, True] + outcomes[kind, False]
        print(f"close-ups of initials {kind}: {found} of {total} find their block, verified")


def close_ups(held_out: Material) -> Iterator[tuple[str, Grey, Pixels]]:
    """Yield how each photo was made, the initial as it is in the collection, and the photo."""
    rng = np.random.default_rng(0)

    def photographed(page: Grey, box: RelativeBox) -> Pixels:
        initial = DrawnInitial(box, letter="", style="", block="")
        tilt, seed, distance = rng.uniform(-20, 20), rng.integers(1000), rng.uniform(1.7, 4)
        colour = DrawnPage(cv2.cvtColor(page, cv2.COLOR_GRAY2RGB), ())
        return decode(encode(close_up(colour, initial, tilt, seed, distance), quality=85))

    places = [(page, zone) for page in held_out.pages for zone in page.zones]
    places = [(page, zone) for page, zone in places if zone.kind == "initial"]
    for page, zone in places:
        yield "on their own pages", page.cut(zone), photographed(page.grey, zone_box(page, zone))
    cuts = [cut for cut in held_out.cuts if _folder(cut) == "initials" and cut.kind == "initial"]
    for number, cut in enumerate(cuts[::2]):
        page, zone = places[number % len(places)]
        large, box = cv2.resize(page.grey, None, fx=3, fy=3), zone_box(page, zone)
        place, initial = box.cut_from(large), read_grey(cut.path)
        scale = np.divide(place.shape, initial.shape).min()
        initial = cv2.resize(initial, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        place[:] = paper = np.quantile(place, 0.9)
        printed = place[: initial.shape[0], : initial.shape[1]]
        printed[:] = (initial * min(paper / np.quantile(initial, 0.9), 1))[:, : printed.shape[1]]
        yield "pasted into pages", cut.grey, photographed(large, box)


def _folder(cut: Cut) -> str:
    return cut.path.parent.name if cut.path else "books"


def use_models_of(folder: Path) -> None:
    """Have the engine run the networks in this folder, in place of those of the same name."""
    shipped = networks.model_bytes
    others = {path.name: path.read_bytes() for path in folder.iterdir()}
    networks.model_bytes = lambda name: others.get(name) or shipped(name)


PARTS = {
    "finds": print_finds,
    "subjects": print_subjects,
    "letters": print_letters,
    "close-ups": print_close_ups,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.benchmarks.finding", description=__doc__)
    parser.add_argument("data", type=Path, help="holds books/, initials/, graphics/, unlabelled/")
    parser.add_argument("--models", type=Path, help="such as build/held-out")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    if options.models:
        use_models_of(options.models)
    everything = read_material(options.data, fonts=Path())
    _, held_out = everything.split(hold_out=True)
    for part in options.only:
        PARTS[part](held_out, everything)


if __name__ == "__main__":
    main()
