"""Are the shots of one page grouped, and other pages kept apart? And what does grouping cost?

    python -m tools.benchmarks.repeats [LABELS.csv...] [--forms] [--scale PHOTOS]

A table has the columns `file` and `document`; its photos are put in one case, under shuffled names.
`--forms` draws fillings of forms that differ only in a name and an amount. `--scale` times the
grouping of that many drawn letters in one case, of which every tenth is a second shot.
"""

import argparse
import csv
import random
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

import cv2

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.io import images
from docinspect.samples.camera import Patch, Shot
from tests.forms import filled_form, letter, shot_of

type Photo = tuple[Path | bytes, str]
"""A file or its content, and which page it shows."""

BAD_SHOTS = (
    Shot(defocus=5),
    Shot(shake=13, shake_angle=30),
    Shot(exposure=0.65, glare=Patch((0.55, 0.25), (0.11, 0.07), 1.6, 30, 0.9)),
)


def from_table(table: Path) -> Iterator[Photo]:
    with table.open(encoding="utf-8") as file:
        yield from ((table.parent / row["file"], row["document"]) for row in csv.DictReader(file))


def forms(first_seed: int) -> Iterator[Photo]:
    """Four forms, typed or handwritten, each blank and in three fillings, each shot twice."""
    seed = first_seed
    for form in range(first_seed, first_seed + 4):
        for filling in (None, form, form + 1, form + 2):
            page = filled_form(filling, form, by_hand=form % 2 == 1)
            second = BAD_SHOTS[form % 3] if filling == form else Shot(defocus=1.8)
            for shot in (Shot(), second):
                seed += 1
                yield images.encode(shot_of(page, seed, shot), quality=90), f"{form} {filling}"


def letters(count: int) -> Iterator[Photo]:
    """At 12 megapixels, as a phone takes them."""
    for n in range(count):
        page = random.Random(n).randrange(n) if n % 10 == 9 else n
        photo = cv2.resize(shot_of(letter(page), n), None, fx=2, fy=2)
        yield images.encode(cv2.cvtColor(photo, cv2.COLOR_GRAY2RGB), quality=92), str(page)


def measure(title: str, photos: Iterator[Photo], orders: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        documents, names = {}, random.Random(0)
        for content, document in photos:
            path = Path(scratch, f"{names.getrandbits(64):x}.jpg")
            if isinstance(content, Path):
                shutil.copy(content, path)
            else:
                path.write_bytes(content)
            documents[path.name] = document
        with Batch(Path(scratch, "all.batch"), create=True) as batch:
            keys, start = batch.add([Path(scratch)]), time.process_time()
            for _ in batch.scoring(keys, group=False):
                pass
            scoring = time.process_time() - start
            pages = [documents[batch.captures[key].path.name] for key in keys]
            print(
                f"{title}: {len(keys)} photos, scored in {1000 * scoring / len(keys):.0f} ms each"
            )
            for order in range(orders):
                batch.change({key: {"group": None} for key in keys})
                start = time.process_time()
                for _ in batch.scoring(random.Random(order).sample(keys, len(keys))):
                    pass
                share = (time.process_time() - start) / scoring
                groups = [batch.captures[key].group for key in keys]
                print(f"  {_pairs(pages, groups)}; grouping took {share:.1%} of that time")


def _pairs(pages: Sequence[str], groups: Sequence[object]) -> str:
    same = found = wrong = 0
    for (page, group), (other_page, other_group) in combinations(
        zip(pages, groups, strict=True), 2
    ):
        is_grouped = group is not None and group == other_group
        same += page == other_page
        found += is_grouped and page == other_page
        wrong += is_grouped and page != other_page
    return f"{found} of {same} pairs grouped ({found / max(same, 1):.0%}), {wrong} wrongly"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", type=Path)
    parser.add_argument("--forms", type=int, nargs="?", const=10, metavar="SEED")
    parser.add_argument("--scale", type=int, metavar="PHOTOS")
    parser.add_argument("--orders", type=int, default=3, help="of arrival, each shuffled anew")
    options = parser.parse_args()
    for table in options.tables:
        measure(table.parent.name, from_table(table), options.orders)
    if options.forms is not None:
        measure("Drawn forms", forms(options.forms), options.orders)
    if options.scale:
        measure("Drawn letters", letters(options.scale), 1)


if __name__ == "__main__":
    main()
