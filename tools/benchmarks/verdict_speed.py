"""A verdict's time beside decoding: `python -m tools.benchmarks.verdict_speed JPEG...`."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from docinspect.engine.captures.assessment.assess import assess

_REPEATS = 5
_DECODINGS: dict[str, Callable[[Path], object]] = {
    "in colour": lambda path: cv2.imread(path, cv2.IMREAD_COLOR),
    "to grey": lambda path: cv2.imread(path, cv2.IMREAD_GRAYSCALE),
}


def _seconds(work: Callable[[Path], object], path: Path) -> float:
    start = time.process_time()
    work(path)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="+")
    cv2.setNumThreads(1)
    times = [
        [[_seconds(work, path) for work in (assess, *_DECODINGS.values())] for _ in range(_REPEATS)]
        for path in parser.parse_args().photos
    ]
    verdict, *decodings = np.median(times, axis=1).mean(axis=0)
    print(f"A verdict, decoding included: {1000 * verdict:.0f} ms")
    for name, seconds in zip(_DECODINGS, decodings, strict=True):
        print(f"Decoding {name}: {1000 * seconds:.0f} ms, so {verdict / seconds:.2f} times")


if __name__ == "__main__":
    main()
