"""`docinspect repeats`"""

from docinspect.cli.terminal import AsJson, Store, say, say_json, working
from docinspect.engine.i18n import tr


def repeats(store: Store, as_json: AsJson = False) -> None:
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.records.block_search import update_blocks
    from docinspect.engine.lettrines.records.blocks import block_title, repeated_blocks

    with working(tr("Finding repeated blocks")) as job, Collection(store, job=job) as collection:
        update_blocks(collection, job)
    catalogue = collection.catalogue
    blocks, years = repeated_blocks(catalogue), catalogue.column("year")
    for number, rows in blocks.items():
        addresses = list(map(catalogue.sources.address, rows))
        if as_json:
            say_json({"block": number, "impressions": addresses})
        else:
            say(block_title(catalogue, number))
            for row, address in zip(rows, addresses, strict=True):
                say(f"  {years[row]:4}  {address}")
    if not blocks and not as_json:
        say(tr("No block is repeated."))
