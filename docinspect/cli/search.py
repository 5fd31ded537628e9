"""`docinspect search`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docinspect.cli.terminal import UNREADABLE, AsJson, Store, complain, one_of, say_json, say_table

if TYPE_CHECKING:
    from docinspect.engine.lettrines.search.rankings import Hit, Results


def search(
    images: Annotated[
        list[str], typer.Argument(metavar="IMAGE...", help="Each is a query of its own.")
    ],
    store: Store,
    by: Annotated[
        str, typer.Option(metavar="style|look|block|zipf", help="The ranking.")
    ] = "style",
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many results.")] = 10,
    together: Annotated[
        bool, typer.Option("--together", help="Make one query of all the images.")
    ] = False,
    unlike: Annotated[
        list[Path] | None, typer.Option(metavar="IMAGE", help="Rank lower what is like this image.")
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help="Find only lettrines with this label."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    from docinspect.cli.filters import passing
    from docinspect.engine.errors import FileError
    from docinspect.engine.io.images import pixel_count
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.features.extract import read_lettrine
    from docinspect.engine.lettrines.search import rankings
    from docinspect.engine.workers import parallel_map

    by = one_of(by, rankings.RANKINGS, "--by")
    queries = [images] if together else [[image] for image in images]
    failed = False
    with Collection(store, write=False) as collection:
        among, levels = passing(collection.catalogue, where), collection.catalogue.settings.levels
        unwanted = [read_lettrine(path, levels=levels) for path in unlike or ()]

        def answer(query: list[str]) -> "Results | FileError":
            try:
                wanted = [read_lettrine(Path(image), levels=levels) for image in query]
            except FileError as error:
                return error
            return rankings.search(
                collection, *wanted, unlike=unwanted, by=by, top=top, among=among
            )

        for query, results in zip(
            queries,
            parallel_map(answer, queries, pixels=lambda query: pixel_count(Path(query[0]))),
            strict=True,
        ):
            name = query if together else query[0]
            failed |= isinstance(results, FileError)
            if isinstance(results, FileError) and as_json:
                path = next(image for image in query if Path(image) == results.path)
                say_json({"path": path, "query": name, "error": results.cause})
            elif isinstance(results, FileError):
                complain(str(results))
            elif as_json:
                say_json({"query": name, "results": [_fields(hit) for hit in results]})
            else:
                _say_results(f"{', '.join(query)}, by {by}", results)
    if failed:
        raise typer.Exit(UNREADABLE)


def _fields(hit: "Hit") -> dict[str, object]:
    fields: dict[str, object] = {"path": str(hit.path), "score": round(hit.score, 6)}
    if hit.box:
        fields["box"] = hit.box
    if hit.terms:
        fields |= {
            name: round(term, 6) for name, term in zip(("R_L", "R_S", "D"), hit.terms, strict=True)
        }
    if hit.same_block is not None:
        fields["same_block"] = hit.same_block
    if hit.alignment:
        fields["alignment"] = hit.alignment.matrix.round(5).tolist()
    return fields


def _say_results(title: str, results: "Results") -> None:
    sources = results.catalogue.sources
    rows = [
        [
            rank,
            hit.score,
            *(hit.terms or ()),
            f"{hit.path}{sources.fragment(hit.row)}{'  (same block)' * bool(hit.same_block)}",
        ]
        for rank, hit in enumerate(results, start=1)
    ]
    headings = ["Rank", "Score", *(("R_L", "R_S", "D") if results.scores.terms else ()), "File"]
    say_table(title, headings, rows, left=[len(headings) - 1])
