"""The stream of results behind `assess`: once or from a watched folder, with a batch or without."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from docinspect.engine.captures.assessment.assess import Framing
from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.assessment.results import CaptureResult, assess_all, result_of
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.watcher import POLL_EVERY, Watcher
from docinspect.engine.workers import Job


def scored(
    paths: Sequence[Path],
    codes: Collection[str],
    profile: Profile | None,
    framing: Framing | None,
    batch_file: Path | None,
    watch: bool,
    job: Job,
) -> Iterator[CaptureResult]:
    """Watching ends at Ctrl+C, and the command goes on to its exports."""
    deliveries = _arrivals(paths[0]) if watch else iter([paths])
    with suppress(*[KeyboardInterrupt] * watch):
        if batch_file:
            with Batch(batch_file, create=bool(paths)) as batch:
                old = batch.settings
                if (
                    settings := replace(
                        old, profile=profile or old.profile, framing=framing or old.framing
                    )
                ) != old:
                    batch.set_settings(settings)
                batch.recheck(job)
                for delivery in deliveries:
                    yield from _through(
                        batch,
                        batch.add(delivery, job) if delivery else list(batch.present()),
                        codes,
                        job,
                    )
        else:
            for delivery in deliveries:
                yield from assess_all(
                    delivery, profile, measures=codes, framing=framing or Framing.OUTLINE, job=job
                )


def _through(
    batch: Batch, keys: list[int], codes: Collection[str], job: Job
) -> Iterator[CaptureResult]:
    saved = batch.scoring(keys, codes, job) if batch.unscored(codes, keys) else [keys]
    return (
        result_of(batch.captures[key], batch.settings.profile) for some in saved for key in some
    )


def _arrivals(folder: Path) -> Iterator[Sequence[Path]]:
    watcher = Watcher(folder)
    while True:
        if arrivals := watcher.arrivals():
            yield arrivals
        time.sleep(POLL_EVERY)
