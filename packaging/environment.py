"""A virtual environment of its own, filled by uv if that is installed and by pip otherwise."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
UV = shutil.which("uv")


class Environment:
    def __init__(self, folder: Path) -> None:
        self.programs = folder / ("Scripts" if sys.platform == "win32" else "bin")
        self.python = self.programs / "python"
        if not self.programs.exists():
            venv.create(folder, symlinks=sys.platform != "win32", with_pip=not UV)

    def run(self, *arguments: str | Path, cwd: Path) -> None:
        subprocess.run([self.python, *arguments], cwd=cwd, check=True)

    def install(self, *arguments: str | Path) -> None:
        """Take `pip install`'s arguments, and keep to the tested versions."""
        self.pip("install", "--constraint", "constraints.txt", *arguments)

    def pip(self, *arguments: str | Path) -> None:
        command = (
            [UV, "pip", *arguments, "--python", self.python]
            if UV
            else [self.python, "-m", "pip", *arguments]
        )
        subprocess.run([*command, "--quiet"], cwd=PACKAGING, check=True)

    def build(self, target: str, folder: Path) -> Path:
        """Build the checkout's `wheel` or `sdist`."""
        self.install("hatchling")
        self.run("-m", "hatchling", "build", "--clean", "-t", target, "-d", folder, cwd=ROOT)
        return next(folder.glob("docinspect-*"))
