from collections import Counter

import pytest

from shipgym.errors import UsageError
from shipgym.training import Rung, RungSampler, dataset_rows, environment_factories, rungs
from shipgym.training.sampler import WINDOW

LADDER = rungs("log_triage", ["starter"])


def trained(sampler, scores_on, groups=20 * WINDOW):
    """How often each level was drawn."""
    drawn = Counter()
    for _ in range(groups):
        rung, _seed = sampler.draw()
        sampler.record(rung, scores_on(rung.level))
        drawn[rung.level] += 1
    return drawn


def test_a_guesser_stays_on_the_lowest_rung():
    assert set(trained(RungSampler(LADDER), lambda level: [0, 0, 0, 1])) == {0}


def test_the_weight_moves_to_the_rung_where_groups_disagree():
    drawn = trained(RungSampler(LADDER), lambda level: [1, 1] if level < 2 else [0, 1])
    assert drawn[2] > 3 * (drawn[0] + drawn[1]) and 3 not in drawn


def test_an_outage_neither_opens_a_rung_nor_counts_against_one():
    assert set(trained(RungSampler(LADDER), lambda level: [None, None])) == {0}
    assert set(trained(RungSampler(LADDER), lambda level: [1, None])) == {0, 1, 2, 3}


def test_without_adapting_every_rung_is_drawn_evenly():
    sampler = RungSampler(LADDER, adaptive=False)
    trained(sampler, lambda level: [0, level == 1])
    assert set(sampler.weights.values()) == {0.25}


def test_each_environment_starts_on_its_own_lowest_rung_and_no_seed_repeats():
    sampler = RungSampler([*LADDER, *rungs("project_manager")])
    drawn = [sampler.draw() for _ in range(50)]
    assert {rung for rung, _ in drawn} == {LADDER[0], Rung("project_manager", "starter", 0)}
    assert len({seed for _, seed in drawn}) == 50


def test_a_mixed_dataset_gives_each_row_its_own_problem_and_tools():
    ladder = [LADDER[0], LADDER[3], Rung("project_manager", "easy_sprint")]
    factories, rows = environment_factories(ladder), dataset_rows(ladder, size=6)
    briefings = [[factories[row["environment"]]().reset(**row) for _ in range(2)] for row in rows]
    assert all(one == other for one, other in briefings) and len({one for one, _ in briefings}) == 6
    assert [hasattr(factory, "remediate") for factory in factories.values()] == [False, True, False]
    with pytest.raises(UsageError, match="other tools"):
        factories[rows[0]["environment"]]().reset(**rows[1])


def test_a_level_that_a_task_lacks_is_refused():
    with pytest.raises(UsageError, match="no level 9"):
        rungs("log_triage", ["starter"], [9])
