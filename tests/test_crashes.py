from tools.crashes import SCENARIOS, kill_at_random


def test_nothing_saved_is_lost_when_the_process_is_killed(tmp_path):
    counts = kill_at_random(len(SCENARIOS), seed=1, folder=tmp_path)
    assert all(counts[name] == 1 for name in SCENARIOS)
