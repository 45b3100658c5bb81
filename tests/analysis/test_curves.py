import json

import numpy as np
import pytest

from analysis.logs import edited, episode, read, run_of, write
from shipgym.analysis.baselines import match_baselines
from shipgym.analysis.curves import build_curves
from shipgym.errors import UsageError


def test_runs_of_one_task_are_averaged_where_all_have_data():
    runs, warnings = [run_of([0, 2, 4, 99], source="a"), run_of([2, 6], source="b", x=np.array([1.0, 3]))], []
    [curve] = build_curves(runs, warn=warnings.append)
    assert (list(curve.x), list(curve.values)) == ([1, 3], [1, 5])
    assert "episode 1 to 3" in warnings[0]
    assert [curve.name for curve in build_curves(runs, separate=True)] == ["easy · a", "easy · b"]


def test_runs_that_do_not_overlap_have_no_mean():
    with pytest.raises(UsageError, match="--separate"):
        build_curves([run_of([1, 2]), run_of([3, 4], x=np.array([7.0, 8]))])


def test_files_that_only_share_a_name_are_not_averaged():
    runs = [run_of([n], task="progress", source=f"{n}/progress.csv", names_task=False) for n in (1, 2)]
    assert len(build_curves(runs)) == 2


def test_a_copy_of_a_run_is_not_a_second_run():
    warnings = []
    [curve] = build_curves([run_of([1, 2], source="a"), run_of([1, 2, 3], source="b")], warn=warnings.append)
    assert [run.source for run in curve.runs] == ["b"] and "a repeats" in warnings[0]


def test_names_hold_what_tells_curves_apart():
    runs = [run_of([1], version=v, policy="p") for v in "12"] + [run_of([1], task="hard", version="1")]
    assert [curve.name for curve in build_curves(runs)] == ["easy · v1", "easy · v2", "hard"]


def test_a_baseline_belongs_to_its_own_task_and_version():
    curves = build_curves([run_of([0], version="1"), run_of([0], version="2"), run_of([0], task="hard")])
    warnings = []
    [baseline] = match_baselines([run_of([1, 2], policy="expert", version="2")], curves, warnings.append)
    assert (baseline.name, baseline.mean, baseline.curves) == ("expert", 1.5, ["easy · v2"])
    assert "left out for easy · v1" in warnings[0]


LEARNING, DEAD = [0, 0, 0.5, 1], [0, 0, 0, 0]


def table(rewards):
    return ["reward\n", *(f"{reward}\n" for reward in rewards)]


def only_curve(folder):
    [curve] = build_curves(read(folder)[0], warn=[].append)
    return len(curve.runs), curve.values[-1]


@pytest.mark.parametrize("with_checkpoints", [False, True])
@pytest.mark.parametrize("stuck", [DEAD, [0, 0.1, 0, 0]])
def test_runs_with_equal_rewards_all_count_once(tmp_path, stuck, with_checkpoints):
    for seed, rewards in enumerate([LEARNING, stuck, stuck, stuck]):
        write(tmp_path / f"{seed}/easy_results.csv", table(rewards))
        if with_checkpoints:
            write(tmp_path / f"{seed}/easy_ep4.json", json.dumps({"rewards": rewards}))
    assert only_curve(tmp_path) == (4, 0.25)


def test_equal_runs_of_one_table_all_count(tmp_path):
    rows = [f"easy,{n},{reward}\n" for n, run in enumerate([LEARNING, DEAD, DEAD, DEAD]) for reward in run]
    assert only_curve(write(tmp_path / "a.csv", ["task,run,reward\n", *rows])) == (4, 0.25)


def test_samplings_have_their_own_curves_and_baselines(tmp_path):
    lines = [edited(episode(0, t), sampling={"mode": "json", "temperature": t}) for t in (0, 1)]
    runs, _ = read(write(tmp_path / "a.jsonl", lines))
    curves = build_curves(runs)
    assert [curve.name for curve in curves] == ["easy · temperature=0", "easy · temperature=1"]
    levels = {baseline.name: baseline.mean for baseline in match_baselines(runs, curves)}
    assert levels == {"learner temperature=0": 0, "learner temperature=1": 1}
