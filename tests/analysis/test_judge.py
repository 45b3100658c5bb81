import numpy as np
import pytest
from scipy.signal import lfilter

from analysis.logs import episode, read, run_of, write
from shipgym.analysis import mean_interval
from shipgym.analysis.curves import Curve
from shipgym.analysis.judge import judge


def judged(values, **fields):
    return judge(Curve("curve", [run_of(values, **fields)]))


def noise(runs, correlation, points=200):
    """Stationary AR(1) noise with a standard deviation of 1."""
    shocks = np.random.default_rng(0).normal(size=(runs, points + 100))
    return lfilter([np.sqrt(1 - correlation**2)], [1, -correlation], shocks)[:, 100:]


def share_improved(runs, **fields):
    return np.mean([judged(values, **fields).verdict == "improved" for values in runs])


@pytest.mark.parametrize("correlation", [0, 0.6])
def test_noise_is_seldom_called_learning_and_a_rise_is_found(correlation):
    runs = noise(600, correlation)
    assert share_improved(runs) <= 0.05
    assert share_improved(runs + np.linspace(0, 2, 200)) >= 0.9


def test_episodes_that_share_a_seed_are_one_piece_of_evidence():
    values, seeds = np.repeat(np.arange(9.0), 6), np.repeat(np.arange(9), 6)
    assert judged(values).verdict == "improved"
    assert judged(values, seeds=seeds).verdict == "too short"
    assert judged(values, seeds=np.zeros(54)).verdict == "improved"


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        (1 - np.exp(-np.arange(200) / 8) + noise(1, 0)[0] / 20, "improved"),
        (-np.arange(20), "declined"),
        (np.arange(19), "too short"),
        ([0.1] * 77, "no clear change"),
        ([0] * 199 + [1], "no clear change"),
        ([], "too short"),
    ],
)
def test_verdicts(values, verdict):
    assert judged(values).verdict == verdict


def test_the_change_is_the_rise_from_start_to_end():
    result = judged(np.linspace(1, 4, 200) + noise(1, 0)[0] / 10)
    assert result.change == pytest.approx(3, abs=0.1)
    assert 2.8 < result.interval[0] < 3 < result.interval[1] < 3.2


@pytest.mark.parametrize(("points", "means"), [(30, (4.5, 24.5)), (5, (0.5, 3.5)), (1, (None, None))])
def test_the_first_and_last_windows_never_overlap(points, means):
    result = judged(np.arange(points))
    assert (result.first_mean, result.last_mean) == means


@pytest.mark.parametrize("dead", [True, False])
@pytest.mark.parametrize("kind", ["episodes", "frac_reward_zero_std", "reward_std"])
def test_a_run_whose_latest_groups_have_no_variance_is_dead(tmp_path, kind, dead):
    spreads = [1] * 20 + [int(not dead)] * 10
    lines = {
        "episodes": [episode(seed, member * s) for seed, s in enumerate(spreads) for member in range(2)],
        "frac_reward_zero_std": [f"reward,{kind}\n", *(f"1,{1 - s}\n" for s in spreads)],
        "reward_std": [f"reward,{kind}\n", *(f"1,{s}\n" for s in spreads)],
    }
    runs, warnings = read(write(tmp_path / "log", lines[kind]))[0], []
    assert judge(Curve("curve", runs), warnings.append).dead == dead == bool(warnings)


def test_the_interval_of_a_mean():
    assert mean_interval([1, 2, 3]) == pytest.approx((-0.4841, 4.4841), abs=1e-4)
    assert mean_interval([1]) is None
