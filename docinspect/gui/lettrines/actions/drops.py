"""What happens to dropped files: books are indexed, single images are queries, tables are read."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from docinspect.engine.i18n import tr
from docinspect.engine.io import images
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.search.examples import example_of_file
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.actions.collection import CollectionActions
from docinspect.gui.lettrines.actions.import_export import ImportExportActions
from docinspect.gui.lettrines.actions.search import SearchActions
from docinspect.gui.lettrines.model.document import MOST_EXAMPLES, CollectionDocument
from docinspect.gui.lettrines.model.query import Query, QueryImage
from docinspect.gui.tab import Tab

_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


class Drops:
    def __init__(
        self,
        tab: Tab,
        document: CollectionDocument,
        collection_actions: CollectionActions,
        import_actions: ImportExportActions,
        search_actions: SearchActions,
    ) -> None:
        self._tab, self._document = tab, document
        self._collection_actions, self._import_actions = collection_actions, import_actions
        self._search_actions = search_actions

    def take(self, paths: Sequence[Path]) -> None:
        tables = [path for path in paths if path.suffix.lower() in _TABLES]
        others = [path for path in paths if path not in tables]
        # Layout files are found beside their pages, and need not be named.
        others = [path for path in others if path.suffix.lower() != ".xml"] or others
        if len(others) > MOST_EXAMPLES or any(map(_is_book, others)):
            self._index(others, tables)
        elif others:
            collection = self._document.file
            read = partial(_as_query, others, collection.catalogue if collection else Catalogue())
            self._tab.runner.request_latest("query", read, partial(self._follow, others, tables))
        else:
            self._read_tables(tables)

    def _index(self, paths: Sequence[Path], tables: Sequence[Path] = ()) -> None:
        if self._document.file and self._document.request.is_search:
            self._document.visit(Query())  # so that the new lettrines are seen to arrive
        self._collection_actions.index(paths, then=partial(self._read_tables, tables))

    def _read_tables(self, tables: Sequence[Path]) -> None:
        if tables and self._document.file is None:
            self._tab.notice.tell(tr("Index the images first, then drop their table of labels."))
            return
        for table in tables:
            self._import_actions.read_labels(table)

    def _follow(self, paths: Sequence[Path], tables: Sequence[Path], query: Query | None) -> None:
        if query is None:
            self._index(paths, tables)
            return
        self._document.visit(query)
        self._tab.notice.hide()
        self._make_offer(query.like)

    def _make_offer(self, like: Sequence[QueryImage]) -> None:
        notice, collection = self._tab.notice, self._document.file
        add = partial(self._index, [each.page.path for each in like])

        def offer_to_add(row: int | None) -> None:
            if row is None:
                news = tr("This image is not in the collection.")
                notice.tell(news, (tr("Add it to the collection"), add))

        if len(like) > 1:
            notice.tell(
                tr("Searching with these {n} images together.", n=len(like)),
                (tr("Add them to the collection instead"), add),
            )
        elif like[0].example.is_page:
            is_found = like[0].example.quad is not None
            news = (
                tr("The query is the initial in the box.")
                if is_found
                else tr("You can draw a box around an initial.")
            )
            choose = self._search_actions.correct_box.trigger
            notice.tell(news, (tr("Choose or correct the box"), choose))
        elif collection is None:
            notice.tell(
                tr(
                    "These are this image's own curves and patterns."
                    " To find others like it, index a folder of initials."
                ),
                (tr("Index a folder…"), self._collection_actions.add_folder.trigger),
            )
        else:
            self._tab.runner.request_latest(
                "offer",
                lambda job: like[0].example.row_in(collection.catalogue),
                offer_to_add,
            )


def _is_book(path: Path) -> bool:
    return path.suffix.lower() == ".pdf" or path.is_dir()


def _as_query(paths: Sequence[Path], catalogue: Catalogue, job: Job) -> Query | None:
    """Return None for the pages of a book: a file of several, or several files of one each."""
    like = []
    for path in paths:
        job.check()
        if images.count_pages(path) > 1:
            return None
        example = example_of_file(catalogue, path)
        if len(paths) > 1 and example.is_page:
            return None
        like.append(QueryImage.of(example))
    return Query(tuple(like))
