import numpy as np
import pytest

from analysis.logs import run_of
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
