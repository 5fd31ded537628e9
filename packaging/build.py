"""Build the desktop bundle for this system, as dist/docinspect."""

import argparse
import shutil
import sys

from environment import PACKAGING, ROOT, Environment
from trimming import trim

WORK = ROOT / "build" / "bundle"
BUNDLE = ROOT / "dist" / "docinspect"
ICON = ROOT / "docinspect" / "gui" / "icon.svg"


def bundle_environment() -> Environment:
    """Kept from one build to the next. PyInstaller takes what it finds, so add nothing to it."""
    return Environment(WORK / "environment")


def freeze() -> None:
    environment = bundle_environment()
    wheel = environment.build("wheel", WORK / "wheel")
    environment.install("pyinstaller", wheel)
    environment.install("--force-reinstall", "--no-deps", wheel)  # its version may be the last's
    environment.run(PACKAGING / "render_icon.py", ICON, "icon.png", cwd=WORK)
    spec = PACKAGING / "docinspect.spec"
    environment.run("-m", "PyInstaller", "--noconfirm", "--log-level=WARN", spec, cwd=WORK)


def assemble() -> None:
    """Put beside the program what its user should see."""
    shutil.rmtree(BUNDLE, ignore_errors=True)
    if sys.platform == "darwin":
        BUNDLE.mkdir(parents=True)
        shutil.move(WORK / "dist" / "docinspect.app", BUNDLE)
    else:
        shutil.move(WORK / "dist" / "docinspect", BUNDLE)
    if sys.platform == "linux":
        trim(BUNDLE / "_internal")
        shutil.copytree(PACKAGING / "linux", BUNDLE, dirs_exist_ok=True)
        shutil.copy(ICON, BUNDLE / "docinspect.svg")
    shutil.move(WORK / "licences", BUNDLE)


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    freeze()
    assemble()
    print(f"The bundle is {BUNDLE}")
