"""Gather the texts that users read into each `.ts` file, and compile it.

The engine has no Qt, so its texts and the window's all go through `engine.language`, whose calls
Qt's own `lupdate` would not find.
"""

import ast
import subprocess
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

from docinspect.gui.application import CONTEXT

PACKAGE = Path(__file__).parent.parent / "docinspect"
CATALOGUES = sorted((PACKAGE / "gui" / "translations").glob("*.ts"))

_TEXT_ARGUMENTS = {"tr": 1, "phrase": 1, "tr_count": 2}


def texts() -> list[str]:
    calls = (
        node
        for path in sorted(PACKAGE.rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    )
    arguments = (
        each for call in calls for each in call.args[: _TEXT_ARGUMENTS.get(call.func.id, 0)]
    )
    return sorted({each.value for each in arguments if isinstance(each, ast.Constant)})


def translations(catalogue: Path) -> dict[str, str]:
    messages = ElementTree.parse(catalogue).iter("message")
    return {each.findtext("source", ""): each.findtext("translation", "") for each in messages}


def write(catalogue: Path, known: dict[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language=catalogue.stem)
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for text in texts():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = text
        state = {} if known.get(text) else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = known.get(text)
    ElementTree.indent(root, "")
    catalogue.write_bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True) + b"\n")
    subprocess.run([Path(sysconfig.get_path("scripts"), "pyside6-lrelease"), catalogue], check=True)


if __name__ == "__main__":
    for each in CATALOGUES:
        write(each, translations(each))
