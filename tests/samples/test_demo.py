from itertools import islice

from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.workers import Job
from docinspect.samples import demo
from docinspect.samples.books import sample_books


def test_the_demo_holds_cut_initials_and_those_found_in_whole_books(tmp_path, monkeypatch):
    few = list(islice(demo.sample_initials(), 3))
    monkeypatch.setattr(demo, "sample_initials", lambda: few)
    with Collection(demo.sample_collection(tmp_path, Job())) as collection:
        catalogue = collection.catalogue
        drawn = sum(len(page.initials) for book in sample_books() for page in book.pages)
        assert catalogue.sources.is_cut.tolist() == [False] * 3 + [True] * drawn
        assert catalogue.books["Herbal"]["printer"] == "Jean Lenoir"
