"""`docinspect search`"""

import os
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docinspect.cli.terminal import (
    UNREADABLE,
    AsJson,
    Store,
    complain,
    one_of,
    say,
    say_json,
    say_table,
)
from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr

if TYPE_CHECKING:
    from docinspect.engine.lettrines.collection.catalogue import Catalogue
    from docinspect.engine.lettrines.search.examples import Example
    from docinspect.engine.lettrines.search.results import Hit, Results

_TERMS = ("R_L", "R_S", "D")


def search(
    images: Annotated[
        list[str],
        typer.Argument(
            metavar="IMAGE...",
            help=tr("Initials, photos or pages (book.pdf#page=3). Each is a query of its own."),
        ),
    ],
    store: Store,
    by: Annotated[
        str, typer.Option(metavar="RANKING", help=tr("Such as style, look, block or zipf."))
    ] = "style",
    top: Annotated[int, typer.Option(min=1, metavar="N", help=tr("How many results."))] = 10,
    together: Annotated[
        bool, typer.Option("--together", help=tr("Make one query of all the images."))
    ] = False,
    unlike: Annotated[
        list[str] | None,
        typer.Option(metavar="IMAGE", help=tr("Rank lower what is like this image.")),
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help=tr("Find only lettrines with this label.")),
    ] = None,
    whole_images: Annotated[
        bool,
        typer.Option(
            "--whole-images", help=tr("Take each image as it is: look for no initial in it.")
        ),
    ] = False,
    as_json: AsJson = False,
) -> None:
    from docinspect.cli.filters import passing
    from docinspect.engine.io.images import pixel_count
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.search import rankings
    from docinspect.engine.workers import parallel_map

    by = one_of(by, rankings.RANKINGS, "--by")
    queries = [images] if together else [[image] for image in images]
    failed = False
    with Collection(store, write=False) as collection:
        catalogue = collection.catalogue
        among = passing(catalogue, where)
        unwanted = [_example(catalogue, name, whole_images) for name in unlike or ()]

        def answer(query: list[str]) -> tuple[list[Example], Results] | FileError:
            try:
                wanted = [_example(catalogue, name, whole_images) for name in query]
            except FileError as error:
                return error
            return wanted, rankings.search(
                collection, *wanted, unlike=unwanted, by=by, top=top, among=among
            )

        answers = parallel_map(answer, queries, pixels=lambda query: pixel_count(_file(query[0])))
        for query, found in zip(queries, answers, strict=True):
            name = query if together else query[0]
            failed |= isinstance(found, FileError)
            if isinstance(found, FileError) and as_json:
                path = next(image for image in query if _file(image) == found.path)
                say_json({"path": path, "query": name, "error": found.cause})
            elif isinstance(found, FileError):
                complain(str(found))
            elif as_json:
                say_json({"query": name, **_answer_fields(*found)})
            else:
                _say_answer(query, *found)
    if failed:
        raise typer.Exit(UNREADABLE)


def _file(name: str) -> Path:
    """The file in a name such as `book.pdf#page=3`, unless the file's own name has the `#`."""
    from docinspect.engine.lettrines.exchange.name_lookup import Name

    parts = Name.of(name)
    has_place = (parts.page or parts.box) and not os.path.lexists(name)
    return Path(name.rpartition("#")[0] if has_place else name)


def _example(catalogue: Catalogue, name: str, whole: bool) -> Example:
    from docinspect.engine.io.images import read_picture
    from docinspect.engine.lettrines.exchange.name_lookup import Name
    from docinspect.engine.lettrines.search.examples import example_of_file, read_example

    path = _file(name)
    place = Name(name) if path == Path(name) else Name.of(name)
    page = place.page or 1
    if not place.box:
        return example_of_file(catalogue, path, page, whole=whole)
    box = place.box_on(list(read_picture(path, page, longest=1).size))
    if not box.area or max(box) > 1:
        raise FileError(path, tr("the box does not lie on the page"))
    return read_example(path, page, quad=box, whole=True, levels=catalogue.settings.levels)


def _answer_fields(examples: list[Example], results: Results) -> dict[str, object]:
    return {
        "results": [_hit_fields(hit, results.catalogue) for hit in results],
        "examples": [_example_fields(example) for example in examples],
        **({"lower_cut": results.lower_cut} if results.lower_cut else {}),
        **({"patterns_kept": results.scores.terms.kept} if results.scores.terms else {}),
    }


def _example_fields(example: Example) -> dict[str, object]:
    size = example.page_size
    return {
        "box": example.box.in_pixels(*size) if example.quad else None,
        "other_boxes": [each.box.in_pixels(*size) for each in example.choices[1:]],
        "is_initial": example.is_initial,
        "letter": example.reading.letter if example.reading else None,
        "letter_confidence": round(example.reading.confidence, 3) if example.reading else None,
    }


def _hit_fields(hit: Hit, catalogue: Catalogue) -> dict[str, object]:
    fields = {
        "path": str(hit.path),
        "score": round(hit.score, 6),
        "page": hit.page if catalogue.sources.records["page_count"][hit.row] > 1 else None,
        "box": hit.box,
        "book": catalogue.column("book")[hit.row] or None,
        "same_block": hit.same_block,
        "relation": hit.relation,
        "alignment": hit.alignment.matrix.round(5).tolist() if hit.alignment else None,
    }
    if hit.terms:
        fields |= {name: round(term, 6) for name, term in zip(_TERMS, hit.terms, strict=True)}
    return {name: value for name, value in fields.items() if value is not None}


def _say_answer(names: list[str], examples: list[Example], results: Results) -> None:
    say(tr("{query}, by {ranking}", query=", ".join(names), ranking=tr(results.ranking.title)))
    for example in examples:
        _say_example(example)
    if results.headline:
        say(results.headline)
    catalogue, terms = results.catalogue, results.scores.terms
    book, year = catalogue.column("book"), catalogue.column("year")
    figures = [tr("Rank"), tr("Score"), *(_TERMS if terms else ())]
    headings = [*figures, tr("In words"), tr("Book"), tr("File")]
    hits = enumerate(results, start=1)
    for group in results.groups:
        rows = [
            [
                rank,
                hit.score,
                *(hit.terms or ()),
                hit.words,
                ", ".join(filter(None, (book[hit.row], year[hit.row]))),
                catalogue.sources.address(hit.row),
            ]
            for rank, hit in islice(hits, len(group.rows))
        ]
        say_table(group.title, headings, rows, left=range(len(figures), len(headings)))


def _say_example(example: Example) -> None:
    if example.remark:
        say(example.remark)
    for quad in example.choices:
        page = f"page={example.page}&" if example.page > 1 else ""
        box = ",".join(map(str, quad.box.in_pixels(*example.page_size)))
        name = f"{example.path}#{page}xywh={box}"
        is_used = quad == example.quad
        say(
            tr("Searched with: {name}", name=name)
            if is_used
            else tr("Also there: {name}", name=name)
        )
