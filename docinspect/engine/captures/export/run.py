"""Carrying out an export, so that each output folder matches the batch. Originals are only read.

Each file that we write has a key, which says what it is made from, and a version, which lists the
contents that it holds. A file is withdrawn once it holds any content that may no longer be there.
"""

import hashlib
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.assessment.cases import by_case
from docinspect.engine.captures.assessment.listing import absolute
from docinspect.engine.captures.assessment.results import CaptureResult
from docinspect.engine.captures.export import notes, pages
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.captures.export.reports import write_report
from docinspect.engine.errors import DocinspectError, FileError, as_file_error
from docinspect.engine.i18n import tr, tr_count
from docinspect.engine.io import outputs
from docinspect.engine.io.files import atomic_write, retrying, safe_name
from docinspect.engine.io.pdf.sheets import Sheet
from docinspect.engine.io.pdf.writer import is_as_written, write_pdf
from docinspect.engine.workers import Job, parallel_map

_NO_CASE = "no-case"  # the name of the PDF and of the note for photos that have none
_UNFINISHED = ".docinspect-unfinished"
_KIND = re.compile(r"^\w+:(\.\w+:)?")  # how a key begins: "page:" or "note:.txt:"


@dataclass
class Exported:
    """What an export holds, whether it was written now or was there already."""

    pages: int = 0
    left_out: int = 0
    """Pages that do not pass, or that have a better shot."""
    copies: int = 0
    notes: int = 0
    reported: int = 0
    """Photos in the report."""
    withdrawn: int = 0
    """Files of earlier exports that were removed, and not replaced."""
    problems: list[FileError] = field(default_factory=list)
    """The photos that could not be read."""

    @property
    def summary(self) -> str:
        sentences = []
        if n := self.pages:
            sentences.append(tr_count("{n} page exported.", "{n} pages exported.", n))
        if n := self.left_out:
            sentences.append(tr_count("{n} page left out.", "{n} pages left out.", n))
        if n := self.copies:
            sentences.append(tr_count("{n} photo copied.", "{n} photos copied.", n))
        if n := self.notes:
            sentences.append(tr_count("{n} retake note.", "{n} retake notes.", n))
        if n := self.reported:
            sentences.append(tr_count("{n} photo in the report.", "{n} photos in the report.", n))
        if n := self.withdrawn:
            sentences.append(
                tr_count("{n} earlier file withdrawn.", "{n} earlier files withdrawn.", n)
            )
        return " ".join(sentences)


class _File(NamedTuple):
    key: str
    name: str
    style: str
    """How it is made from its contents. It holds no space."""
    contents: Sequence[str]
    results: Sequence[CaptureResult]

    @property
    def version(self) -> str:
        return " ".join([self.style, *self.contents])


@dataclass(frozen=True)
class ExportRun:
    export: Export
    results: Sequence[CaptureResult]
    job: Job = field(default_factory=Job)
    only: Collection[int] | None = None
    """The keys of the results to write. The others' files stay for as long as they are right."""
    unscored: Collection[int] = ()
    """The keys of results that are about to change, and are not written yet."""
    owner: str = ""
    """The batch's id. Its files are withdrawn even when their photos have left the results."""
    originals: Collection[Path] = ()
    """Files never to write over, beside those of the results."""
    stored_thumbnail: Callable[[int], bytes] = lambda key: b""
    is_continuous: bool = False
    """For a hot folder: a file that was delivered and taken away is not written again."""
    _done: Exported = field(default_factory=Exported, init=False)

    def write(self) -> Exported:
        export = self.export
        for target in (export.report, export.pages):
            if target:
                outputs.check_target(target, self._sources())
        if export.report:
            shown = [result for result in self.results if self._is_shown(result)]
            write_report(export.report, shown, self.job, self.stored_thumbnail)
            self._done.reported = len(shown)
        if export.copies:
            self._write_copies(export.copies)
        if export.notes:
            self._write_notes(export.notes)
        if export.pages:
            self._write_pages(export.pages)
        return self._done

    def _write_copies(self, folder: Path) -> None:
        """Into `accepted`, `rejected` and `undecided/<verdict>`."""

        def file_of(result: CaptureResult) -> _File:
            capture = result.capture
            place = capture.decision.word if capture.decision else f"undecided/{result.standing}"
            name = f"{place}/{pages.copy_name(capture)}"
            content = _content(capture, name, capture.turn)
            return _File(_key("copy", capture), name, "copy", [content], [result])

        files = [file_of(result) for result in self.results if result.capture.stamp != (0, 0)]
        told = len(self._done.problems)
        self._write_each(folder, "copy", files, pages.copy_file)
        ready = self._ready(file.results[0] for file in files)
        self._done.copies = len(ready) - (len(self._done.problems) - told)

    def _write_notes(self, folder: Path) -> None:
        style = self.export.note_language or "default"
        allowed, keys, files = set[str](), set[str](), []
        for case, results in by_case(self.results).items():
            contents = {
                each.key: _content(each.capture, notes.note_text([each], case, "en"))
                for each in results
                if each.needs_retake
            }
            allowed.update(contents.values())
            retakes = self._ready(each for each in results if each.needs_retake)
            self._done.notes += bool(retakes)
            for suffix in (".html", ".txt"):
                keys.add(key := _case_key(f"note:{suffix}", results))
                shown = [contents[each.key] for each in retakes]
                files.append(_File(key, _case_name(case, suffix), style, shown, retakes))

        def make(file: _File, draft: Path) -> None:
            arguments = file.results, file.results[0].capture.case, self.export.note_language
            if file.name.endswith(".html"):
                notes.write_note(draft, *arguments, self.job)
            else:
                with atomic_write(draft) as text:
                    text.write(notes.note_text(*arguments).encode())

        with self._matching(folder, "note", keys, allowed) as output:
            self._write_whole(output, files, make)

    def _write_pages(self, target: Path) -> None:
        export, told = self.export, len(self._done.problems)
        passing = [result for result in self.results if self._is_handed_on(result)]
        ready = self._ready(passing)
        if export.is_one_pdf:
            self._write_one_pdf(target, ready)
        elif export.pdf_per_case:
            self._write_case_pdfs(target, passing)
        else:
            files = [self._page_file(result) for result in passing]
            self._write_each(target, "page", files, partial(pages.page_file, look=export.look))
        if not ready and not self.is_continuous:
            none = tr("No page passes yet. Accept some first.")
            raise DocinspectError(f"{none} {self._done.summary}".strip())
        self._done.pages = len(ready) - (len(self._done.problems) - told)
        self._done.left_out = len(self._ready(self.results)) - len(ready)

    def _is_handed_on(self, result: CaptureResult) -> bool:
        if result.assessment is None:
            return False
        stack = result.stack
        if self.export.best_only and stack and result.key != (stack.best_passing or stack.keys[0]):
            return False
        return result.passes or self.export.all_pages

    def _page_file(self, result: CaptureResult) -> _File:
        capture = result.capture
        name = pages.page_name(capture)
        content = _content(capture, name, capture.geometry and capture.geometry.mesh)
        return _File(_key("page", capture), name, self.export.look, [content], [result])

    def _write_one_pdf(self, path: Path, results: Sequence[CaptureResult]) -> None:
        if results:
            self._write_pdf(path, results)
            return
        # A mistyped folder gives neither originals nor a verdict, and must cost no PDF.
        has_photos = self.originals or any(each.assessment for each in self.results)
        if has_photos and is_as_written(path):
            with as_file_error(path):
                retrying(path.unlink)
            self._done.withdrawn += 1

    def _write_case_pdfs(self, folder: Path, passing: Sequence[CaptureResult]) -> None:
        contents = {each.key: self._page_file(each).contents[0] for each in passing}
        style, files = f"{self.export.look}+{self.export.ocr_language}", []
        for case, results in by_case(self.results).items():
            ready = self._ready(each for each in results if each.key in contents)
            shown = [contents[each.key] for each in ready]
            name = _case_name(case, ".pdf")
            files.append(_File(_case_key("pdf", results), name, style, shown, ready))
        keys = {file.key for file in files}
        with self._matching(folder, "pdf", keys, set(contents.values())) as output:
            self._write_whole(output, files, lambda file, to: self._write_pdf(to, file.results))

    def _write_pdf(self, path: Path, results: Sequence[CaptureResult]) -> None:
        make = partial(
            pages.pdf_sheet, look=self.export.look, ocr_language=self.export.ocr_language
        )

        def sheets() -> Iterator[Sheet]:
            last = None
            for result, sheet in self._made(make, results):
                capture = result.capture
                is_first = capture.path != last
                yield replace(sheet, bookmark=_bookmark(capture)) if is_first else sheet
                last = capture.path
            if last is None:
                raise FileError(path, tr("none of its pages could be read"))

        with atomic_write(path) as file:
            write_pdf(file, sheets())

    def _write_each(
        self, folder: Path, kind: str, files: Sequence[_File], make: Callable[[Capture], bytes]
    ) -> None:
        """Write a file for each photo, on all cores."""
        keys = {_key(kind, result.capture) for result in self.results}
        with self._matching(folder, kind, keys, {file.contents[0] for file in files}) as output:
            due = [f for f in files if self._ready(f.results) and self._is_due(output, f)]
            file_of = {file.results[0].key: file for file in due}
            for result, content in self._made(make, [file.results[0] for file in due]):
                file = file_of[result.key]
                output.put(file.key, file.name, file.version, content)

    def _write_whole(
        self,
        output: outputs.OutputFolder,
        files: Sequence[_File],
        make: Callable[[_File, Path], None],
    ) -> None:
        """Write files that each hold many photos, one after another."""
        draft = output.folder / _UNFINISHED
        for file in files:
            if not file.results or not self._is_due(output, file):
                continue
            told = len(self._done.problems)
            try:
                make(file, draft)
            except FileError:
                unreadable = len(self._done.problems) - told
                if unreadable < len(file.results):  # the photos are not to blame
                    raise
                continue
            if len(self._done.problems) > told and not self.is_continuous:
                file = file._replace(style="incomplete")  # so that the next export tries again
            output.put(file.key, file.name, file.version, draft)

    @contextmanager
    def _matching(
        self, folder: Path, kind: str, keys: Collection[str], allowed: set[str]
    ) -> Iterator[outputs.OutputFolder]:
        """Open a folder, and withdraw our files of this kind that hold anything not `allowed`."""

        def is_orphan(key: str) -> bool:  # with no batch, this is how a renamed folder shows
            return key not in keys and not os.path.lexists(_path_in(key))

        with outputs.OutputFolder(folder, self.owner, self._sources(), is_orphan) as output:
            removed = {}
            for key, entry in list(output.written.items()):
                is_ours = key in keys or (self.owner and entry.owner == self.owner)
                contents = entry.version.split()[1:]
                is_stale = key.startswith(f"{kind}:") and not allowed.issuperset(contents)
                if is_ours and is_stale and output.withdraw(key):
                    removed[key] = folder / entry.name
            yield output
            self._done.withdrawn += sum(
                key not in output.written and not path.exists() for key, path in removed.items()
            )

    def _is_due(self, output: outputs.OutputFolder, file: _File) -> bool:
        is_done = output.was_delivered if self.is_continuous else output.is_current
        return not is_done(file.key, file.name, file.version)

    def _is_shown(self, result: CaptureResult) -> bool:
        return self.only is None or result.key in self.only

    def _ready(self, results: Iterable[CaptureResult]) -> list[CaptureResult]:
        return [each for each in results if self._is_shown(each) and each.key not in self.unscored]

    def _sources(self) -> set[Path]:
        captures = [result.capture for result in self.results]
        return {*self.originals, *(capture.archive or capture.path for capture in captures)}

    def _made[Made](
        self, make: Callable[[Capture], Made], results: Sequence[CaptureResult]
    ) -> Iterator[tuple[CaptureResult, Made]]:
        """Make something of each capture, on all cores. One that cannot be read is a problem."""

        def attempt(result: CaptureResult) -> Made | FileError:
            try:
                return make(result.capture)
            except FileError as problem:
                return problem

        made = parallel_map(attempt, results, self.job, pixels=lambda r: r.capture.pixel_count())
        for result, outcome in zip(results, made, strict=True):
            if isinstance(outcome, FileError):
                self._done.problems.append(outcome)
            else:
                yield result, outcome


def _content(capture: Capture, *details: object) -> str:
    """A short name for a picture, in its place, as it is handed on."""
    picture = capture.stamp if capture.error or not capture.hash else capture.hash
    described = repr((_key("", capture), picture, *details))
    return hashlib.sha256(described.encode()).hexdigest()[:16]


def _key(kind: str, capture: Capture) -> str:
    return f"{kind}:{absolute(capture.shown_path)}#{capture.page}"


def _path_in(key: str) -> str:
    return _KIND.sub("", key).rpartition("#")[0]


def _case_key(kind: str, results: Sequence[CaptureResult]) -> str:
    """A case is known by its inbox too: tomorrow's case of the same name is another."""
    capture = results[0].capture
    parents = absolute(capture.shown_path).parents
    depth = len(capture.subfolder.split("/")) if capture.subfolder else 0
    return f"{kind}:{parents[min(depth, len(parents) - 1)]}#{capture.case}"


def _case_name(case: str, suffix: str) -> str:
    return safe_name((case or _NO_CASE) + suffix)


def _bookmark(capture: Capture) -> str:
    return "/".join(filter(None, [capture.case, capture.path.name]))
