from dataclasses import replace

import pytest

from docinspect.engine.captures.assessment.cases import case_states, summary_line
from docinspect.engine.captures.batch import edits
from docinspect.engine.captures.legibility.defects import Finding
from tests.inbox import put, take

DARK, GOOD, OTHER_GOOD, BOBS_DARK = 1, 2, 3, 4


@pytest.fixture
def batch(day, inbox):
    for name, number in {"al/1": 1, "al/2": 2, "al/3": 4, "bo/1": 3}.items():
        put(inbox / f"{name}.jpg", number)
    take(day, inbox)
    return day


def retakes(batch):
    return [result.key for result in batch.results() if result.needs_retake]


def states(batch):
    return {case: state.title for case, state in case_states(batch.results()).items()}


def test_a_page_with_a_passing_shot_needs_no_retake_and_completes_its_case(batch):
    assert retakes(batch) == [DARK, BOBS_DARK]
    batch.change(edits.stack_together(batch, [DARK, GOOD]))
    assert retakes(batch) == [BOBS_DARK]
    assert states(batch) == {"al": "Complete", "bo": "Waiting for 1 retake"}
    assert summary_line(batch.results()) == "4 photos: 2 accept, 2 retake. Complete cases: 1 of 2."


def test_the_losers_of_a_comparison_are_not_to_retake(batch):
    batch.change(edits.keep_shot(batch, [GOOD, OTHER_GOOD], OTHER_GOOD))
    assert [each.key for each in batch.results() if each.passes] == [OTHER_GOOD]
    assert GOOD not in retakes(batch)
    batch.change(edits.take_apart(batch, [GOOD]))
    assert batch.judged()[GOOD].passes


def test_a_page_with_only_bad_shots_is_asked_for_once_and_none_is_kept(batch):
    batch.change(edits.move_to_case([BOBS_DARK], " al "))
    batch.change(edits.stack_together(batch, [DARK, BOBS_DARK]))
    assert len(retakes(batch)) == 1
    assert edits.keep_best(batch, [DARK]) == {}


def test_a_complete_page_beats_a_sharper_one_that_is_cut_off(batch):
    sharp, soft = batch.captures[GOOD].reading, batch.captures[OTHER_GOOD].reading
    cut_off = replace(sharp.legibility, findings=(Finding("page-cut-off", (0, 0, 9, 9)),))
    batch.change(
        {
            GOOD: {"reading": replace(sharp, legibility=cut_off)},
            OTHER_GOOD: {
                "reading": replace(soft, legibility=replace(soft.legibility, accuracy=0.95))
            },
        }
    )
    batch.change(edits.stack_together(batch, [DARK, GOOD, OTHER_GOOD]))
    assert batch.judged()[DARK].stack.keys == (OTHER_GOOD, GOOD, DARK)
    undo = batch.change(edits.keep_best(batch, [DARK]))
    assert [each.key for each in batch.results() if each.passes] == [OTHER_GOOD]
    batch.change(undo)
    assert not any(each.decision for each in batch.captures.values())


def test_moving_a_shot_to_another_case_takes_it_out_of_its_stack(batch):
    batch.change(edits.stack_together(batch, [DARK, GOOD]))
    batch.change(edits.move_to_case([GOOD], "bo"))
    assert retakes(batch) == [DARK, BOBS_DARK]


def test_following_the_verdict_is_marked_as_such(batch):
    batch.change(edits.follow_verdicts(batch, [DARK, GOOD]))
    decisions = [batch.captures[key].decision for key in (DARK, GOOD)]
    assert [(each.accepted, each.basis) for each in decisions] == [
        (False, "verdict"),
        (True, "verdict"),
    ]
