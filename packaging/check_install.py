"""Install docinspect afresh, outside the checkout, and use it from an empty folder.

`git` installs the last commit. `bundle` tries a copy of what build.py built.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from build import BUNDLE, bundle_environment
from environment import PACKAGING, ROOT, Environment

SOURCES: dict[str, Callable[[Environment, Path], str | Path]] = {
    "wheel": lambda environment, folder: environment.build("wheel", folder),
    "sdist": lambda environment, folder: environment.build("sdist", folder),
    "git": lambda *_: f"git+{ROOT.as_uri()}",
}

_STORE, _BATCH = "samples/Sample initials.h5", "samples/Sample photos.batch"
_WRITE_HEIC = "import pillow_heif; pillow_heif.encode('L', (64, 64), bytes(64 * 64), 'photo.heic')"
# Between them, these use each model, template and font, and the libraries that load late.
_COMMANDS = (
    ("--version",),
    ("demo", "--no-window", "--folder", "samples"),
    *((command, "--store", _STORE) for command in ("repeats", "books", "alphabets")),
    ("export", "plate.pdf", "--store", _STORE),
    ("export", "labels.xlsx", "--store", _STORE),
    ("label", "samples/initials/labels.csv", "--store", _STORE),
    ("index", "plate.pdf", "--store", "plate.h5"),
    ("assess", "photo.heic", "--measures", "all", "--report", "report.html"),
)
_PATIENCE = 600  # seconds
_WINDOW_SECONDS = 20


class User:
    """Someone new: an empty folder, an empty home, and none of our settings."""

    def __init__(self, place: Path) -> None:
        self.folder, self.home = place / "work", place / "home"
        self.folder.mkdir()
        self.home.mkdir()
        self.variables = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "QT_", "XDG_", "VIRTUAL_ENV"))
        } | {
            "HOME": str(self.home),
            "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(self.home),
            "QT_QPA_PLATFORM": "offscreen",
        }

    def run(self, *command: str | Path, seconds: int = _PATIENCE) -> None:
        print("$", Path(command[0]).name, *command[1:], flush=True)
        subprocess.run(
            list(map(str, command)),
            cwd=self.folder,
            env=self.variables,
            stdout=subprocess.DEVNULL,
            timeout=seconds,
            check=True,
        )

    def use_command_line(self, program: Path, python: Path) -> None:
        self.run(python, "-c", _WRITE_HEIC)
        for arguments in _COMMANDS:
            self.run(program, *arguments)


def check_package(source: str, place: Path) -> None:
    requirement = SOURCES[source](Environment(place / "builder"), place / "built")
    environment = Environment(place / "environment")
    environment.install(requirement)
    user = User(place)
    user.use_command_line(environment.programs / "docinspect", environment.python)
    user.run(environment.python, PACKAGING / "check_window.py", _STORE, _BATCH)


def check_bundle(place: Path) -> None:
    """No script can run inside a bundle: its window must stay open, and log no error."""
    bundle = shutil.copytree(BUNDLE, place / "bundle", symlinks=True)
    programs = bundle / "docinspect.app/Contents/MacOS" if sys.platform == "darwin" else bundle
    user = User(place)
    user.use_command_line(programs / "docinspect", bundle_environment().python)
    if sys.platform != "linux" or "DISPLAY" in os.environ:
        del user.variables["QT_QPA_PLATFORM"]
    for program in ("docinspect", *(["docinspect-window"] if sys.platform == "win32" else [])):
        try:
            user.run(programs / program, _STORE, _BATCH, seconds=_WINDOW_SECONDS)
        except subprocess.TimeoutExpired:
            continue
        sys.exit("The window closed by itself.")
    for log in user.home.rglob("docinspect.log"):
        sys.exit(log.read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=[*SOURCES, "bundle"])
    options = parser.parse_args()
    if options.source == "bundle" and not BUNDLE.exists():
        parser.error("there is no bundle yet: run packaging/build.py")
    with tempfile.TemporaryDirectory(prefix="docinspect-") as place:
        if options.source == "bundle":
            check_bundle(Path(place))
        else:
            check_package(options.source, Path(place))
    print(f"The {options.source} install works.")


if __name__ == "__main__":
    try:
        main()
    except subprocess.SubprocessError as error:
        sys.exit(str(error))
