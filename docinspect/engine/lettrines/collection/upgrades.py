"""The steps that bring an older collection up to date. Add one here for each new format.

A step names datasets and types itself, as the rest of the code moves on with later formats.
"""

import numpy as np

from docinspect.engine.lettrines.collection.hdf5 import Columns


def _to_version_2(columns: Columns) -> None:
    """Add pages, found boxes, matches and proposals."""
    if count := columns.length("images/hash"):
        _add_image_fields(columns, count)
        _turn_groups_into_matches(columns)
    for version in columns.names("descriptors"):
        columns.rename(f"descriptors/{version}/chances", f"descriptors/{version}/probabilities")
    _free_column_names(columns, {"suggested_letter", "letter_confidence", "library_url"})


def _add_image_fields(columns: Columns, count: int) -> None:
    added = {
        "page": np.ones(count, "i4"),
        "page_count": np.zeros(count, "i4"),
        "first_box": columns.read("images/box").astype("f4"),
        "confidence": np.ones(count, "f4"),
        "confirmed": np.zeros(count, "?"),
        "staged": np.zeros(count, "?"),
        "compared_by": np.zeros(count, "u4"),
        "proposal": np.zeros(count, "i4"),
        "proposed_by": np.zeros(count, "u4"),
        "placed_by_hand": np.zeros(count, "?"),
    }
    for name, values in added.items():
        columns.append(f"images/{name}", values)


def _turn_groups_into_matches(columns: Columns) -> None:
    """Version 1 numbered each repeated block: match its first impression with every other."""
    numbers = columns.read("images/block")
    _, firsts, groups = np.unique(numbers, return_index=True, return_inverse=True)
    rows = np.flatnonzero((numbers > 0) & (firsts[groups] != np.arange(len(numbers))))
    if len(rows):
        columns.append("matches/first", firsts[groups[rows]].astype("i4"))
        columns.append("matches/second", rows.astype("i4"))
        columns.append("matches/score", np.ones(len(rows), "f4"))
        columns.append("matches/same_block", np.ones(len(rows), "?"))
    columns.delete("images/block")


def _free_column_names(columns: Columns, taken: set[str]) -> None:
    """Rename the user's columns whose names an exported table now needs."""
    names = columns.texts("labels/names")
    renamed = [f"{name} (own)" if name.casefold() in taken else name for name in names]
    if renamed != names:
        columns.delete("labels/names")
        columns.append_texts("labels/names", renamed)


STEPS = (_to_version_2,)
