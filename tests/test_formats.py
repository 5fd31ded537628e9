"""Files saved by each version of each format, which every later release must open whole.

The images that they were made from are long gone, as a user's may be.
"""

import shutil
from pathlib import Path

import pytest

from docinspect.engine.captures.assessment.capture import Decision
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.io import images
from docinspect.engine.lettrines.collection.catalogue import Relation, Settings
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.records.blocks import repeated_blocks
from docinspect.engine.lettrines.search.rankings import RANKINGS, search

FORMATS = Path(__file__).parent / "formats"


def test_a_collection_of_version_1(tmp_path):
    with Collection(shutil.copy(FORMATS / "collection-1.h5", tmp_path)) as collection:
        apply(collection, Edit({"year": {0: "1512"}}))
    with Collection(collection.path) as collection:
        catalogue = collection.catalogue
        assert [catalogue.sources.name(row) for row in range(4)] == [
            "criblé.png",
            "hatched.png",
            "plain.png",
            "plain.png#xywh=0,0,48,48",
        ]
        assert catalogue.rows.tolist() == [0, 1, 3]
        assert {
            name: column.at(range(4)).tolist() for name, column in catalogue.labels.items()
        } == {
            "style": ["crible", "fleuri", "", ""],
            "notes": ["", "=usé,\nfendu", "", ""],
            "year": ["1512", "", "", ""],
        }
        assert catalogue.pairs == {(0, 1): Relation.COPY}
        assert catalogue.settings == Settings("means", 0.35, "printed", ("fleuri",))
        assert catalogue.millimetres(0) == pytest.approx((8.128, 8.128), abs=0.01)
        assert {search(collection, collection.lettrine(1), by=by)[0].row for by in RANKINGS} == {1}


def test_a_collection_of_version_2(tmp_path):
    with Collection(shutil.copy(FORMATS / "collection-2.h5", tmp_path)) as collection:
        apply(collection, Edit({"notes": {0: "usé"}}))
    catalogue = Collection(collection.path, write=False).catalogue
    sources = catalogue.sources
    assert sources.name(2) == "Heures.tif#page=3&xywh=55,154,118,118"
    assert (catalogue.rows.tolist(), sources.removed.nonzero()[0].tolist()) == ([0, 1, 2], [3])
    assert sources.unconfirmed[:2].tolist() == [False, True]
    assert catalogue.pages.records["page"].tolist() == [1, 2, 3]
    assert {name: catalogue.column(name).at([0, 1]).tolist() for name in catalogue.columns} == {
        "style": ["fleuri", ""],
        "letter": ["", ""],
        "book": ["Heures", "Heures"],
        "notes": ["usé", ""],
        "year": ["M.D.XVIII", "1519"],
        "printer": ["Vérard", "Vérard"],
        "folio": ["1", "1"],
        "alphabet": ["Vérard", ""],
        "block_name": ["V 12", ""],
        "Atelier": ["", ""],
    }
    assert catalogue.pairs == {(0, 1): Relation.DIFFERENT}
    assert catalogue.wear == {2: (1, "fendu", (((0.25, 0.25, 0.5, 0.5), "coin"),))}
    assert repeated_blocks(catalogue) == {1: [2, 0]}
    assert catalogue.millimetres(0) == pytest.approx((30, 30), abs=0.1)


def test_a_batch_of_version_1(tmp_path):
    with Batch(shutil.copy(FORMATS / "batch-1.batch", tmp_path)) as batch:
        assert batch.unscored() == [1, 3]  # by the model of today
        assert [(each.capture.name, each.standing, each.defects) for each in batch.results()] == [
            ("blurred.jpg", "retake", ["out-of-focus"]),
            ("empty.jpg", "error", []),
            ("sharp.jpg", "accept", []),
        ]
        assert batch.captures[1].decision == Decision(False, "2027-01-02T12:00:00+01:00", "flou")
        assert (batch.captures[3].turn, batch.captures[3].corners[2]) == (90, (1400, 1900))
        assert batch.settings.profile.policy.accept_from == 0.8
        assert sum(tile.weight for tile in batch.file.tiles(3)) == pytest.approx(1, abs=0.01)
        assert images.decode(batch.file.thumbnail(3)).shape == (128, 96)
        batch.change({3: {"turn": 180}})


def test_a_batch_of_version_2(tmp_path):
    with Batch(shutil.copy(FORMATS / "batch-2.batch", tmp_path)) as batch:
        blurred, sharp, empty = batch.results()
        assert [each.capture.title for each in (blurred, sharp, empty)] == [
            "alice/blurred.jpg",
            "alice/sharp.jpg",
            "Claim 7/empty.jpg",
        ]
        decision = blurred.capture.decision
        assert (decision.accepted, decision.reason, decision.basis) == (False, "flou", "repeat")
        assert (sharp.stack.keys, sharp.stack.confirmed, sharp.capture.turn) == ((2, 1), True, 0)
        assert (empty.standing, empty.capture.archive.name) == ("error", "rené.zip")
        assert (batch.settings.delivery.look, batch.settings.delivery.pdf_per_case) == (
            "grey",
            True,
        )
        assert sharp.capture.geometry.photo_size == (675, 900)
        assert max(images.decode(batch.file.thumbnail(2)).shape) == 400
        batch.change({2: {"turn": 180}})
