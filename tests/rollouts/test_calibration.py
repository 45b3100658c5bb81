"""`calibrate` and `run --samples`."""

import json
import random
from types import SimpleNamespace

import pytest

from log_triage.spec import SPEC
from shipgym.core.seeding import Draw
from shipgym.rollouts.calibration import recommend
from shipgym.rollouts.log import read_log
from support import invoke

RNG = random.Random(0)
# The oracle would climb all ten levels of `outage`, which takes minutes.
QUICK_TASKS = ("starter", *SPEC.environment.tasks)


def lost_from_level_2(seen):
    """The expert on the two lowest levels, which take one step. Above them it guesses."""
    if seen.level is not None and seen.level < 2:
        return SPEC.policy("expert", Draw("starter", 0, level=seen.level), None)(seen)
    return {"action_type": "identify_root_cause", "value": RNG.choice(seen.services).name}


@pytest.fixture
def calibrate(server_url):
    def run(policy, *flags):
        ran = invoke("calibrate", "log_triage", "--policy", policy, "--url", server_url("log_triage"), *flags)
        assert ran.exit_code == 0, ran.exception
        return json.loads(ran.stdout) if "--json" in flags else ran

    return run


@pytest.mark.parametrize(
    "policy, rung, climbs_all",
    [
        ("random", ("starter", 0), False),
        (f"{__name__}:lost_from_level_2", ("starter", 2), False),
        ("oracle", (QUICK_TASKS[-1], None), True),
    ],
)
def test_a_stronger_policy_gets_a_higher_rung(calibrate, policy, rung, climbs_all):
    found = calibrate(policy, "--json", *(f"--task={name}" for name in QUICK_TASKS))
    assert (found["recommended"]["task_name"], found["recommended"]["level"]) == rung
    assert (found["unplayed"] == 0) == climbs_all
    assert (found["recommended"]["varied"] > 0) == (policy != "oracle")


def test_it_states_its_budget_and_resumes(calibrate, tmp_path):
    log = tmp_path / "log.jsonl"
    first, whole = calibrate("random", "--out", log), log.read_text().splitlines(keepends=True)
    assert "rungs of 32 episodes" in first.stderr and "--task starter --option level=0" in first.stdout
    log.write_text("".join(whole[:40]))
    assert calibrate("random", "--out", log).stdout == first.stdout
    assert sorted(log.read_text().splitlines(keepends=True)) == sorted(whole)


def test_pass_at_k_is_the_share_of_seeds_that_some_sample_solves(server_url, tmp_path):
    log = tmp_path / "log.jsonl"
    flags = ["--task", "starter", "--policy", "random", "--episodes", "40", "--samples", "3", "--json"]
    ran = invoke("run", "log_triage", *flags, "--url", server_url("log_triage"), "--out", log)
    [summary], records = json.loads(ran.stdout)["tasks"], [record for _, record in read_log(log)]
    assert len({(record.seed, record.sample) for record in records}) == 120
    solved = len({record.seed for record in records if record.score == 1}) / 40
    low, high = summary["pass_at_k_interval"]
    assert summary["mean_score"] < low < summary["pass_at_k"] == solved < high < 1


@pytest.mark.parametrize(
    "scores_and_variation, level",
    [
        ([(0.75, 0), (0.5, 0.5), (0, 0)], 1),
        ([(0.75, 0.2), (0.5, 0.5)], 0),
        ([(0.75, 0), (0.1, 0.3)], 0),
        ([(0.9, 0.2), (0.05, 0.1)], 0),
    ],
)
def test_the_recommended_rung_is_the_lowest_that_gives_a_gradient(scores_and_variation, level):
    climbed = [SimpleNamespace(mean_score=score, varied=varied) for score, varied in scores_and_variation]
    assert recommend(climbed) is climbed[level]
