"""Self-contained HTML files, in which users' text stays text."""

import base64
from pathlib import Path

from docinspect.engine.errors import printable
from docinspect.engine.io.files import atomic_write


def write_html(path: Path, template: str, **values: object) -> None:
    """Fill in a template of the package's. Iterators are consumed as the file is written."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("docinspect"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["jpeg"] = lambda data: (
        "data:image/jpeg;base64," + base64.b64encode(data).decode()
    )
    with atomic_write(path) as file:
        for piece in environment.get_template(template).generate(values):
            file.write(printable(piece).encode())
