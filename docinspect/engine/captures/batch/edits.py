"""What a clerk does to captures. Each edit is worked out here, and saved by `Batch.change`."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from docinspect.engine.captures.assessment.capture import Basis, Decision, Group
from docinspect.engine.captures.batch.batch import Batch, Changes
from docinspect.engine.errors import printable
from docinspect.engine.io.folders import same_spelling


def decision(accepted: bool, reason: str = "", basis: Basis = Basis.OWN) -> Decision:
    """A decision made now."""
    time = datetime.now().astimezone().isoformat(timespec="seconds")
    return Decision(accepted, time, printable(reason).strip(), basis)


def follow_verdicts(batch: Batch, keys: Iterable[int]) -> Changes:
    """Accept what passes and reject what fails. Reviews and earlier decisions are left alone."""
    results = batch.judged()
    undecided = [results[key] for key in keys if key in results]
    return {
        each.key: {"decision": decision(each.passes, basis=Basis.VERDICT)}
        for each in undecided
        if not each.capture.decision and (each.passes or each.fails)
    }


def keep_best(batch: Batch, keys: Iterable[int]) -> Changes:
    """In each stack that holds one of `keys`, accept the best shot and reject the others.

    A stack whose best shot is not good enough is left waiting for its retake.
    """
    results = batch.judged()
    stacks = {stack for key in keys if key in results and (stack := results[key].stack)}
    changes: dict[int, dict[str, object]] = {}
    for stack in stacks:
        best = results[stack.keys[0]]
        if best.passes or (best.is_usable and not best.fails):
            group = Group(stack.number, best.capture.case, confirmed=True)
            for key in stack.keys:
                changes[key] = {"group": group, "decision": _kept(batch, key, best.key)}
    return changes


def keep_shot(batch: Batch, keys: Sequence[int], best: int | None) -> Changes:
    """Take `keys` for shots of one page: accept `best`, if any, and reject the others."""
    return {
        key: {**fields, "decision": _kept(batch, key, best)}
        for key, fields in stack_together(batch, keys).items()
    }


def stack_together(batch: Batch, keys: Sequence[int]) -> Changes:
    """Say that these are shots of one page. Those with no case take that of the others."""
    captures = {key: batch.captures[key] for key in keys}
    case = next((capture.case for capture in captures.values() if capture.case), "")
    number = batch.new_group_number()
    return {
        key: {"group": Group(number, capture.case or case, confirmed=True)}
        | ({"chosen_case": case} if case and not capture.case else {})
        for key, capture in captures.items()
    }


def take_apart(batch: Batch, keys: Iterable[int]) -> Changes:
    """Say that each of these is a page of its own. One rejected as a repeat is undecided again."""
    changes: dict[int, dict[str, object]] = {}
    for key in keys:
        capture = batch.captures[key]
        changes[key] = {"group": Group(batch.new_group_number(), capture.case, confirmed=True)}
        old = capture.decision
        if old and old.basis == Basis.REPEAT and not old.accepted:
            changes[key]["decision"] = None
    return changes


def turn_by(batch: Batch, keys: Iterable[int], quarters: int) -> Changes:
    """Turn pages clockwise from how they are shown now."""
    changes = {}
    for key in keys:
        capture = batch.captures[key]
        is_mirrored = capture.geometry and capture.geometry.mirrored  # the flip follows the turn
        step = -90 if is_mirrored else 90
        changes[key] = {"turn": (capture.upright_turn + step * quarters) % 360}
    return changes


def move_to_case(keys: Iterable[int], name: str | None) -> Changes:
    """An empty `name` is no case, and None is each photo's own subfolder."""
    case = None if name is None else same_spelling(" ".join(printable(name).split()))
    return {key: {"chosen_case": case} for key in keys}


def _kept(batch: Batch, key: int, best: int | None) -> Decision:
    """An earlier decision to the same effect stands, with its reason."""
    old = batch.captures[key].decision
    if old and old.accepted == (key == best):
        return old
    return decision(key == best, basis=Basis.OWN if best is None else Basis.REPEAT)
