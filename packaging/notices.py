"""Gather the licences of what PyInstaller has collected."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from environment import PACKAGING

Entry = tuple[str, str | None, str]
"""A line of PyInstaller's tables: the name in the bundle, the source file and the kind."""
Row = tuple[str, str, str]
"""A line of CONTENTS.txt: name, version and licence."""

_NOTICE = re.compile(r"licen[cs]e|copying|notice|/sboms/.*\.cdx\.json", re.IGNORECASE)
_LONGEST_TITLE = 80  # some wheels put the whole text where the licence's name belongs


def write_notices(folder: Path, entries: Iterable[Entry]) -> None:
    owners = {
        Path(str(file.locate())).resolve(): wheel.name
        for wheel in metadata.distributions()
        for file in wheel.files or ()
    }
    sources = {
        Path(source).resolve()
        for _, source, kind in entries
        if source and source != "-" and kind != "SYMLINK"
    }
    wheels = {owners[source] for source in sources if source in owners}
    packages = {_system_package(path) for path in sources - owners.keys() if _is_foreign(path)}

    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(PACKAGING / "licences", folder)
    rows = [
        _copy_python(folder / "python"),
        *(_copy_wheel(name, folder / "wheels" / name) for name in sorted(wheels, key=str.lower)),
        *(_copy_package(name, folder / "system" / name) for name in sorted(packages)),
    ]
    lines = (f"{name:28}{version:24}{licence}\n" for name, version, licence in rows)
    (folder / "CONTENTS.txt").write_text("".join(lines), encoding="utf-8")


def _is_foreign(path: Path) -> bool:
    """Whether a file that no wheel owns is neither ours nor Python's."""
    if sys.platform != "linux":
        return False  # there, Python's installer brings the libraries that it needs
    python = Path(sys.base_prefix).resolve()  # unless it is the system's, it brings its libraries
    stdlib = Path(sysconfig.get_path("stdlib")).resolve()
    homes = (PACKAGING, Path.cwd(), stdlib if python == Path("/usr") else python)
    return not (path.name.startswith("libpython") or any(map(path.is_relative_to, homes)))


def _copy_python(folder: Path) -> Row:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    _copy(next(text for place in places for text in place.glob("LICENSE.txt")), folder)
    return "Python", platform.python_version(), "PSF-2.0"


def _copy_wheel(name: str, folder: Path) -> Row:
    wheel = metadata.distribution(name)
    for file in wheel.files or ():
        if _NOTICE.search(str(file)) and file.suffix not in (".py", ".pyc"):
            _copy(Path(str(file.locate())), folder.joinpath(*file.parent.parts[1:]))
    fields = wheel.metadata
    titles = [
        *fields.get_all("License-Expression", []),
        *(title for title in fields.get_all("License", []) if len(title) < _LONGEST_TITLE),
        f"see wheels/{name}",
    ]
    return name, wheel.version, titles[0]


def _system_package(library: Path) -> str:
    return _dpkg("--search", f"*/{library.parent.name}/{library.name}").partition(":")[0]


def _copy_package(name: str, folder: Path) -> Row:
    _copy(Path("/usr/share/doc", name, "copyright"), folder)
    return name, _dpkg("--show", name).split()[1], f"see system/{name}"


def _dpkg(*arguments: str) -> str:
    if not shutil.which("dpkg-query"):
        sys.exit("Build the bundle on Debian or Ubuntu: dpkg finds the libraries' licences.")
    return subprocess.check_output(["dpkg-query", *arguments], text=True)


def _copy(file: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, folder)
