"""Time every feature beside its baseline, and print the table of docs/performance.md.

    python -m tools.benchmarks.speed [--initials FOLDER] [--photos FOLDER] [PART...]

Inputs are drawn afresh unless folders are given, of which the 12-megapixel JPEGs are taken as
photos. It needs a quiet Linux machine, the `training` and `test` extras, and 16 GB of disk.
"""

import argparse
import multiprocessing
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import platformdirs

from tools.benchmarks.speed import run_part
from tools.benchmarks.speed.inputs import Inputs

PARTS = (
    "captures",
    "indexing",
    "whole_book",
    "large_collection",
    "records",
    "million",
    "collection_window",
    "batch_memory",
    "batch_window",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--initials", type=Path)
    parser.add_argument("--photos", type=Path)
    parser.add_argument("--images", type=int, default=100_000, help="in the large collection")
    parser.add_argument("--batch", type=int, default=10_000, help="photos in the large batch")
    parser.add_argument("--work", type=Path, help="a folder in which to keep the inputs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs(
            (options.work or Path(scratch)).resolve(),
            options.initials,
            options.photos,
            options.images,
            options.batch,
        )
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_DOCUMENTS_DIR"):
            os.environ[name] = scratch
        os.environ.setdefault("HF_HOME", str(platformdirs.user_cache_path("huggingface")))
        os.environ["XDG_CACHE_HOME"] = str(inputs.work / "cache")
        os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        print("| Work | Measured | Against | Ratio |\n|---|---|---|---|", flush=True)
        for part in options.parts:  # a process each, so that its memory is its own
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                process.submit(run_part, part, inputs).result()


if __name__ == "__main__":
    main()
