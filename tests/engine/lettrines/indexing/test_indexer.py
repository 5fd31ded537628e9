import os
import shutil
import sys

import numpy as np
import pytest

from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.cuts import cutting
from docinspect.engine.lettrines.indexing.indexer import index, refresh
from docinspect.engine.lettrines.search.rankings import RANKINGS, search
from docinspect.engine.workers import Cancelled, Job
from tests.drawn import COUNT, alto, noise, row_of, write_image


@pytest.fixture
def decoded(monkeypatch):
    paths, read = [], PageRef.read
    monkeypatch.setattr(PageRef, "read", lambda page: paths.append(page.path) or read(page))
    return paths


def names(collection):
    return [collection.catalogue.sources.name(row) for row in collection.catalogue.rows]


def test_only_new_and_changed_files_are_decoded(collection, initials, decoded):
    os.utime(initials / "plain" / "A.jpg", (1, 1))
    changed, new = (
        write_image(initials / "plain" / "B.jpg"),
        write_image(initials / "new.png", noise(1)),
    )
    report = index(collection, [initials, initials / "plain"])
    assert sorted(decoded) == [new, changed]
    assert (report.added, report.missing, report.unchanged) == (2, 1, COUNT - 1)


def test_adding_images_leaves_the_others_descriptors_as_they_were(collection, initials):
    before = collection.catalogue.vectors["style"].copy()
    index(collection, [write_image(initials / "new.png")])
    assert np.array_equal(
        Collection(collection.path, write=False).catalogue.vectors["style"][:COUNT], before
    )


def test_labels_follow_files_that_swap_names(collection, initials, decoded):
    a, b = initials / "plain" / "A.jpg", initials / "plain" / "B.jpg"
    apply(collection, Edit({"letter": {row_of(collection, "plain/A.jpg"): "A"}}))
    spare = a.rename(initials / "spare")
    b.rename(a)
    spare.rename(b)
    assert index(collection, [initials]).moved == 2
    assert collection.catalogue.column("letter")[row_of(collection, "plain/B.jpg")] == "A"
    assert not decoded


def test_one_relink_mends_all_and_tells_identical_files_apart(collection, initials, tmp_path):
    shutil.copy(initials / "plain" / "A.jpg", initials / "crible" / "twin.jpg")
    index(collection, [initials])
    twin = row_of(collection, "twin.jpg")
    moved = initials.rename(tmp_path / "moved")
    assert refresh(collection).missing == COUNT + 1
    write_image(moved / "stranger.png")
    report = index(collection, [moved], add=False)
    assert (report.moved, report.added) == (COUNT + 1, 0)
    assert collection.catalogue.sources.path(twin) == moved / "crible" / "twin.jpg"
    assert not collection.catalogue.sources.records["missing"].any()


@pytest.mark.parametrize("by", RANKINGS)
def test_with_the_images_offline_searching_still_works(collection, initials, by):
    shutil.rmtree(initials)
    assert search(collection, collection.lettrine(5), by=by)[0].row == 5
    assert collection.pixels(5)[1] is False


def test_what_was_removed_does_not_come_back(collection, initials):
    apply(collection, Edit(removed={0: True}))
    (initials / "crible" / "A.jpg").rename(initials / "renamed.jpg")
    assert index(collection, [initials]).added == 0
    assert len(collection.catalogue.rows) == COUNT - 1


def test_odd_names_and_odd_images_are_indexed_and_bad_files_listed(empty, tmp_path):
    folder = tmp_path / "odd"
    odd = {
        "é.png": noise(1, (1, 1)),
        "e\u0301.png": noise(2, (1, 900)),
        "😀.PNG": np.full((9, 9), 7, np.uint8),
    }
    if sys.platform == "linux":  # elsewhere a name cannot be bytes that are not text
        odd[os.fsdecode(b"\xe9.png")] = noise()
    for name, pixels in odd.items():
        write_image(folder / name, pixels)
    (folder / "bad.jpg").touch()
    assert [(each.path.name, each.cause) for each in index(empty, [folder]).problems] == [
        ("bad.jpg", "the file is empty")
    ]
    reopened = Collection(empty.path, write=False)
    for by in RANKINGS:
        hits = list(search(reopened, folder / "é.png", by=by))
        assert {hit.path.name for hit in hits} == set(odd)
        assert np.isfinite([hit.score for hit in hits]).all()


def test_a_folder_that_vanishes_during_a_run_costs_only_its_own_files(empty, initials):
    job = Job(lambda progress: shutil.rmtree(initials / "plain", ignore_errors=True))
    report = index(empty, [initials], job)
    assert (report.added, len(report.problems)) == (COUNT - 4, 4)


def test_a_cancelled_run_is_resumed_where_it_stopped(empty, initials):
    job = Job()
    with pytest.raises(Cancelled):
        index(empty, [initials], job, on_saved=lambda: len(empty.catalogue) and job.cancel())
    kept = len(empty.catalogue)
    assert 0 < kept < COUNT
    assert index(empty, [initials]).added == COUNT - kept


PAGE_XML = """<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">
  <Page imageFilename="C:\\scans\\f1.png" imageWidth="400" imageHeight="600">
    <TextRegion type="drop-capital"><Coords points="20,40 120,40 120,160 30,150"/></TextRegion>
    <TextRegion type="paragraph"><Coords points="0,0 99,99"/></TextRegion>
  </Page></PcGts>"""


@pytest.mark.parametrize(
    ("name", "layout"), [("f1.xml", alto((10, 20, 50, 60))), ("page/0001.XML", PAGE_XML)]
)
def test_a_layouts_drop_capitals_are_taken_in_place_of_its_page(empty, tmp_path, name, layout):
    page = noise(shape=(300, 200))
    write_image(tmp_path / "book" / "f1.png", page)
    (tmp_path / "book" / "page").mkdir()
    (tmp_path / "book" / name).write_text(layout)
    (tmp_path / "book" / "mets.xml").write_text("<mets/>")
    assert not index(empty, [tmp_path / "book"]).problems
    assert names(empty) == ["f1.png#xywh=10,20,50,60"]
    assert np.array_equal(empty.pixels(0)[0], page[20:80, 10:60])


def test_a_redrawn_zone_is_the_same_lettrine_and_a_hand_cut_stays(empty, tmp_path):
    page = write_image(tmp_path / "book" / "f1.png", noise(shape=(300, 200)))
    index(empty, [page.parent])
    apply(empty, cutting(empty, PageRef(page), RelativeBox(0.5, 0.5, 1, 1)))
    for width in (50, 55):
        page.with_suffix(".xml").write_text(alto((10, 20, width, 60)))
        index(empty, [page.parent])
    assert names(empty) == ["f1.png#xywh=100,150,100,150", "f1.png#xywh=10,20,55,60"]


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        (alto((1, 2, 3, 4))[:-20], "broken"),
        (alto((1, 2, "wide", 4)), "broken"),
        ('<!DOCTYPE alto [<!ENTITY a "b">]><alto>&a;</alto>', "entities"),
    ],
)
def test_a_bad_layout_is_listed(empty, tmp_path, layout, cause):
    write_image(tmp_path / "book" / "f1.png").with_suffix(".xml").write_text(layout)
    (problem,) = index(empty, [tmp_path / "book"]).problems
    assert cause in problem.cause
