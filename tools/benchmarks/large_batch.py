"""Do time and memory stay in step with the number of photos? It needs Linux.

    python -m tools.benchmarks.large_batch [--photos 10000] [--pages 2000] [--searchable]

Each command runs on a tenth of the photos and then on all, as a process of its own.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.benchmarks.hot_folder import small_photo


def inbox_of(count: int, scratch: Path) -> Path:
    """In cases of five photos."""
    inbox = Path(tempfile.mkdtemp(dir=scratch))
    for number in range(count):
        (inbox / str(number // 5)).mkdir(exist_ok=True)
        (inbox / str(number // 5) / f"{number}.jpg").write_bytes(small_photo(number))
    return inbox


def assess(*arguments: object) -> tuple[float, float]:
    """The command's seconds of processor time, Tesseract's included, and its peak in megabytes."""
    command = [sys.executable, "-m", "docinspect", "assess", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def say(title: str, count: int, figures: list[tuple[float, float]]) -> None:
    (short, small), (long, large) = figures
    print(
        f"{title}, {count // 10} then {count}: {short:.1f} s then {long:.1f} s"
        f" ({long / short:.1f} times), {small:.0f} MB then {large:.0f} MB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=10_000)
    parser.add_argument("--pages", type=int, default=2000)
    parser.add_argument("--searchable", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch, figures = Path(folder), []
        for count in (options.pages // 10, options.pages):
            batch = scratch / f"pages-{count}.batch"
            assess(inbox_of(count, scratch), "--batch", batch)
            pdf = ["--pages-to", scratch / "pages.pdf", *["--searchable"] * options.searchable]
            figures.append(assess("--batch", batch, "--all-pages", *pdf))
        say("Writing a PDF from a scored batch", options.pages, figures)
        inboxes = [inbox_of(count, scratch) for count in (options.photos // 10, options.photos)]
        figures = [assess(each, "--batch", f"{each}.batch", "--group-repeats") for each in inboxes]
        say("Scoring and grouping into a batch", options.photos, figures)


if __name__ == "__main__":
    main()
