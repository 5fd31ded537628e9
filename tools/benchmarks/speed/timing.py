"""Taking figures, and printing them as rows of a table."""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median wall-clock time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command(*arguments: object) -> float:
    line = [sys.executable, "-m", "docinspect", *map(str, arguments)]
    return seconds(lambda: subprocess.run(line, stdout=subprocess.DEVNULL, check=True))


def megabytes(field: str = "VmHWM") -> float:
    """This process's peak memory, or with `VmRSS` its present one."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1000


def say(
    work: str,
    measured: float | str,
    against: str = "",
    baseline: float = 0,
    *,
    faster: bool = False,
) -> None:
    ratio = ""
    if baseline and isinstance(measured, float):
        ratio = f"{baseline / measured:.1f}× faster" if faster else f"{measured / baseline:.2f}×"
        against = f"{against}: {duration(baseline)}"
    shown = measured if isinstance(measured, str) else duration(measured)
    print(f"| {work} | {shown} | {against} | {ratio} |", flush=True)


def duration(time: float) -> str:
    return f"{time:.3g} s" if time >= 0.9995 else f"{1000 * time:.3g} ms"
