"""Feed a hot folder, kill it five times, and count what it delivers. It needs Linux.

    python -m tools.benchmarks.hot_folder [--photos 2000] [--batch]

Every tenth photo is written slowly, and every seventh replaces a blank one. Another program, which
this one stands for, takes each page away as soon as it appears.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from docinspect.engine.io import images
from docinspect.samples.photos import printed_page

KILLS = 5
PATIENCE = 60  # seconds without a page, after which the rest are taken to be lost


def small_photo(number: int) -> bytes:
    """A few lines of text, with the number as its comment so that no two files are equal."""
    page = printed_page(number % 50, lines=6)[200:680, 60:]
    return images.encode(page, quality=90, comment=str(number))


class Desk:
    def __init__(self, folder: Path, with_batch: bool) -> None:
        self.inbox, self.out = folder / "inbox", folder / "out"
        self.inbox.mkdir()
        options = ["--pages-to", self.out, "--report", folder / "report.csv"]
        options += ["--batch", folder / "day.batch"] if with_batch else []
        self._command = [
            sys.executable,
            "-m",
            "docinspect",
            "assess",
            self.inbox,
            "--watch",
            *options,
        ]
        self._environment = os.environ | {"XDG_DATA_HOME": str(folder / "data")}
        self.taken = Counter[str]()
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(
            self._command, stdout=subprocess.DEVNULL, env=self._environment
        )

    def send(self, number: int, content: bytes) -> None:
        path = self.inbox / f"case-{number % 20}" / f"{number}.jpg"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)

    def take_until(self, count: int) -> None:
        """Take pages away until so many different ones have come. Each must be whole."""
        last = time.monotonic()
        while len(self.taken) < count and time.monotonic() - last < PATIENCE:
            time.sleep(0.05)
            for page in self.out.glob("*/*.jpg"):
                images.read_grey(page)
                page.unlink()
                self.taken[page.stem] += 1
                last = time.monotonic()

    def megabytes(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) // 1000


def feed(desk: Desk, count: int) -> None:
    blank = images.encode(np.full((480, 640), 240, np.uint8))
    for numbers in np.array_split(np.arange(count), KILLS):
        photos = {number: small_photo(number) for number in numbers.tolist()}
        late = [number for number in photos if number % 10 == 0 or number % 7 == 0]
        for number, photo in photos.items():
            half = photo[: len(photo) // 2]
            desk.send(number, half if number % 10 == 0 else blank if number % 7 == 0 else photo)
        desk.take_until(len(desk.taken) + (len(photos) - len(late)) // 3)
        print(f"{len(desk.taken)} pages taken; {desk.megabytes()} MB at most; killed", flush=True)
        desk.process.kill()
        desk.process.wait()
        desk.start()
        desk.take_until(numbers[-1] + 1 - len(late))
        for number in late:
            desk.send(number, photos[number])
        desk.take_until(numbers[-1] + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=2000)
    parser.add_argument("--batch", action="store_true", help="name a batch on the command line")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        desk, delays = Desk(Path(scratch), options.batch), []
        try:
            feed(desk, options.photos)
            for number in range(options.photos, options.photos + 3):
                time.sleep(2.3)
                desk.send(number, small_photo(number))
                start = time.monotonic()
                desk.take_until(number + 1)
                delays.append(time.monotonic() - start)
            print(
                f"When idle, a page takes up to {max(delays):.1f} s; {desk.megabytes()} MB at most"
            )
        finally:
            desk.process.terminate()
            status = desk.process.wait()
        repeated = sum(desk.taken.values()) - len(desk.taken) + len([*desk.out.glob("*/*.jpg")])
        lost = len({str(number) for number in range(options.photos + 3)} - desk.taken.keys())
        print(f"{lost} lost, {repeated} repeated; SIGTERM gave status {status}")
        sys.exit(bool(lost or repeated or status))


if __name__ == "__main__":
    main()
