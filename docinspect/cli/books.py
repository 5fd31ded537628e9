"""`docinspect books`"""

from docinspect.cli.terminal import AsJson, Store, say, say_json, working
from docinspect.engine.i18n import tr, tr_count


def books(store: Store, as_json: AsJson = False) -> None:
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.records.block_search import update_blocks
    from docinspect.engine.lettrines.records.books import books_of, shared_counts

    with working(tr("Finding repeated blocks")) as job, Collection(store, job=job) as collection:
        update_blocks(collection, job)
    known, shares_of = books_of(collection.catalogue), shared_counts(collection.catalogue)
    for name, book in known.items():
        shares = shares_of[name].items()
        if as_json:
            listed = [{"book": other, "blocks": count} for other, count in shares]
            say_json({"book": name, "lettrines": book.lettrines, "shares": listed})
            continue
        say(
            tr_count(
                "{book}: {n} lettrine", "{book}: {n} lettrines", book.lettrines, book=book.citation
            )
        )
        for other, count in shares:
            shared = tr_count(
                "shares {n} block with {book}",
                "shares {n} blocks with {book}",
                count,
                book=known[other].citation,
            )
            say(f"  {shared}")
    if not known and not as_json:
        say(tr("No lettrine has a book yet. Index whole books, or use --subfolders-as book."))
