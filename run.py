"""Set up whatever is missing, then run docinspect from this folder.

python3 run.py demo       any other arguments go to docinspect in the same way
python3 run.py test       run the tests; further arguments go to pytest
"""

# ruff: noqa: T201

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "packaging" / "constraints.txt"


def find_python() -> list[str]:
    """The command for the Python that `.python-version` names: every library has a build for it."""
    version = (ROOT / ".python-version").read_text().strip()
    if version == f"{sys.version_info.major}.{sys.version_info.minor}":
        return [sys.executable]
    command = ["py", f"-{version}"] if os.name == "nt" else [f"python{version}"]
    if not shutil.which(command[0]):
        sys.exit(f"docinspect needs Python {version}. Install it, and run this again.")
    return command


def install(extras: str) -> None:
    """Make the virtual environment and fill it, unless these requirements are in it."""
    receipt = ENVIRONMENT / f"installed{extras}"
    requirements = (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes()
    if receipt.exists() and receipt.read_bytes() == requirements:
        return
    print(f"Installing into {ENVIRONMENT}. This happens once.", file=sys.stderr)
    subprocess.run([*find_python(), "-m", "venv", ENVIRONMENT], check=True)
    subprocess.run(
        [
            PYTHON,
            "-m",
            "pip",
            "install",
            "--quiet",
            "--constraint",
            PINS,
            "--editable",
            f"{ROOT}{extras}",
        ],
        check=True,
    )
    receipt.write_bytes(requirements)


def install_system_libraries() -> None:
    """Qt needs some that a desktop has and a bare Debian or Ubuntu lacks."""
    from docinspect.desktop import missing_packages

    if shutil.which("apt-get") and (packages := missing_packages()):
        print("Installing what Qt needs:", *packages, file=sys.stderr)
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        for step in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
            subprocess.run([*apt, "-qq", *step], stdout=sys.stderr, check=True)


def main(arguments: list[str]) -> int:
    from docinspect.desktop import has_display

    is_test = arguments[:1] == ["test"]
    install("[test]" if is_test else "")
    if is_test or has_display():
        install_system_libraries()
    if is_test:
        return subprocess.run(
            [PYTHON, "-m", "pytest", "--numprocesses=auto", "--dist=loadfile", *arguments[1:]],
            cwd=ROOT,
            check=False,
        ).returncode
    return subprocess.run([PYTHON, "-m", "docinspect", *arguments], check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
