"""`docinspect repeats`"""

from docinspect.cli.terminal import AsJson, Store, say, say_json, working


def repeats(store: Store, as_json: AsJson = False) -> None:
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.search.repeats import find_repeats, repeated_blocks

    with working("Finding repeated blocks") as job, Collection(store, job=job) as collection:
        find_repeats(collection, job)
    catalogue = collection.catalogue
    blocks, sources = repeated_blocks(catalogue), catalogue.sources
    for number, rows in blocks.items():
        paths = [f"{sources.path(row)}{sources.fragment(row)}" for row in rows]
        if as_json:
            say_json({"block": number, "impressions": paths})
        else:
            say(f"Block {number}")
            for row, path in zip(rows, paths, strict=True):
                say(f"  {catalogue.column('year')[row]:4}  {path}")
    if not blocks and not as_json:
        say("No block is repeated.")
