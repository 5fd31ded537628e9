"""Bring each language's `.po` file up to date with the source, and compile it."""

from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

from docinspect.engine.i18n import DOMAIN, LOCALE_FOLDER

CATALOGUES = sorted(LOCALE_FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.po"))

_KEYWORDS = {"tr": None, "N_": None, "tr_count": (1, 2)}


def source_texts() -> Catalog:
    texts = Catalog()
    for _, _, text, _, _ in extract.extract_from_dir(LOCALE_FOLDER.parent, keywords=_KEYWORDS):
        texts.add(text)
    return texts


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file)


def updated(path: Path) -> Catalog:
    catalogue = read(path)
    catalogue.update(source_texts(), no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def write(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, sort_output=True, ignore_obsolete=True)
    with path.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, catalogue)


if __name__ == "__main__":
    for each in CATALOGUES:
        write(each, updated(each))
