"""`docinspect alphabets`"""

from docinspect.cli.terminal import AsJson, Store, say, say_json, working
from docinspect.engine.i18n import tr


def alphabets(store: Store, as_json: AsJson = False) -> None:
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.records.alphabets import alphabets_of
    from docinspect.engine.lettrines.records.proposals import update_records
    from docinspect.engine.lettrines.styles.suggestions import suggest

    with working(tr("Proposing alphabets")) as job, Collection(store, job=job) as collection:
        update_records(collection, job)
    catalogue = collection.catalogue
    address, letters = catalogue.sources.address, suggest(catalogue).shown_letters
    for alphabet in alphabets_of(catalogue):
        rows = alphabet.rows.tolist()
        if as_json:
            say_json({"alphabet": alphabet.number, "lettrines": list(map(address, rows))})
        else:
            say(alphabet.title)
            for row in sorted(rows, key=letters.__getitem__):
                say(f"  {letters[row]:1}  {address(row)}")
    if not alphabets_of(catalogue) and not as_json:
        say(tr("No lettrines are alike enough to propose an alphabet."))
