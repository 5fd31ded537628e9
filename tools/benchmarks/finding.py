"""Measure finding initials, telling pages from cut images, and reading letters, on unseen books."""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from docinspect.engine.lettrines.detection.finder import Find, Kind, find_initials
from docinspect.engine.lettrines.detection.subject import Subject, subject_of
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.letters.reader import LETTERS, canonical_letter, read_letter
from tools.benchmarks.figures import print_calibration
from tools.training.finder.sources import Cut, Page, Zone, is_held_out, read_cuts, read_pages

_SAME_PLACE = 0.5  # intersection over union


def zone_box(page: Page, zone: Zone) -> RelativeBox:
    return RelativeBox.around(np.reshape(zone.rectangle, (2, 2)) / page.grey.shape[::-1])


def best_overlap(box: RelativeBox, others: Iterable[RelativeBox]) -> float:
    return max((box.overlap(other) for other in others), default=0)


def print_finds(title: str, pages: list[Page]) -> None:
    """A find is false unless it lies on a boxed initial or plain capital."""
    overlaps: dict[str, list[float]] = {"initial": [], "plain": [], "ornament": [], "stamp": []}
    false: list[Find] = []
    for page in pages:
        finds = find_initials(page.grey, ornaments=True)
        letters = [find for find in finds if find.kind is not Kind.ORNAMENT]
        for zone in page.zones:
            rivals = letters if zone.kind in ("initial", "plain") else finds
            overlap = best_overlap(zone_box(page, zone), (find.box for find in rivals))
            overlaps[zone.kind].append(overlap)
        boxed = [zone_box(page, zone) for zone in page.zones if zone.kind in ("initial", "plain")]
        false += [find for find in letters if best_overlap(find.box, boxed) < _SAME_PLACE]
    print(f"{title}: {len(pages)} pages of {len({page.book for page in pages})} books")
    for kind, its in overlaps.items():
        found = [overlap for overlap in its if overlap >= _SAME_PLACE]
        median = f", median IoU {np.median(found):.3f}" if found else ""
        print(f"  {kind}: {len(found)} of {len(its)} cut{median}")
    for kind in (Kind.INITIAL, Kind.PLAIN):
        count = sum(find.kind is kind for find in false)
        print(f"  false finds called {kind}: {count}, or {count / len(pages):.3f} a page")


def print_subjects(title: str, pages: list[Page], cuts: list[Cut]) -> None:
    pictures = {
        "pages": [page.grey for page in pages],
        "initials": [cut.grey for cut in cuts if cut.kind in ("initial", "plain")],
        "graphics": [cut.grey for cut in cuts if cut.kind in ("ornament", "text")],
    }
    for name, its in pictures.items():
        counts = Counter(map(subject_of, its))
        taken = ", ".join(f"{subject} {counts[subject]}" for subject in Subject)
        print(f"{title}: {len(its)} {name} are taken for {taken}")


def print_letters(title: str, cuts: list[Cut]) -> None:
    cuts = [cut for cut in cuts if canonical_letter(cut.letter) in set(LETTERS)]
    letters, confidences = zip(*(read_letter(cut.grey) for cut in cuts), strict=True)
    right = np.array(letters) == [canonical_letter(cut.letter) for cut in cuts]
    print_calibration(f"{len(cuts)} letters of {title}", right, np.array(confidences))


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.benchmarks.finding", description=__doc__)
    parser.add_argument("data", type=Path, help="holds books/, initials/, graphics/, unlabelled/")
    data = parser.parse_args().data
    cv2.setNumThreads(1)
    all_pages, all_cuts = read_pages(data), read_cuts(data)
    pages = [page for page in all_pages if is_held_out(page.book)]
    cuts = [cut for cut in all_cuts if is_held_out(cut.book)]
    print_finds("held-out books", pages)
    print_subjects("held-out books", pages, cuts)
    print_subjects("all books, most of them trained on", all_pages, all_cuts)
    for folder in ("initials", "unlabelled"):
        print_letters(folder, [cut for cut in cuts if cut.path and cut.path.parent.name == folder])
    print_letters("zones of pages", [cut for page in pages for cut in page.cuts()])


if __name__ == "__main__":
    main()
