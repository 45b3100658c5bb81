import json

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import shipgym.bridges.gymnasium
from support import serving

CRASH = "shipgym/log_triage-single_crash-v1"
IGNORE = '{"action_type": "ignore"}'


@pytest.mark.parametrize("served", [False, True])
def test_an_episode_scores_as_in_a_run(logged, served, server_url):
    url = server_url(logged.env) if served else None
    with gymnasium.make(f"shipgym/{logged.env}-{logged.task_name}-v1", url=url, **logged.options) as env:
        env.reset(seed=logged.seed)
        steps = [env.step(json.dumps(action)) for action in logged.actions]
    assert [reward for _, reward, *_ in steps] == logged.rewards
    assert steps[-1][2:4] == (True, False) and not any(step[2] or step[3] for step in steps[:-1])
    assert (steps[-1][4]["score"], steps[-1][4]["tags"]) == (logged.score, logged.tags)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", [name for name in gymnasium.registry if name.startswith("shipgym/")])
def test_check_env_passes(name):
    with gymnasium.make(name) as env:
        check_env(env.unwrapped)


def test_running_out_of_steps_is_truncated_and_not_terminated():
    env = gymnasium.make(CRASH)
    env.reset(seed=0)
    steps = [env.step("Hmm.") for _ in range(8)]
    assert steps[-1][2:4] == (False, True) and "no action" in steps[0][4]["error"]


@pytest.mark.parametrize(
    "how", [{}, {"shared_memory": False}, pytest.param({"context": "spawn"}, marks=pytest.mark.slow)], ids=str
)
def test_a_vector_gives_each_its_own_text_and_resets_those_that_end(how):
    vector = gymnasium.make_vec(CRASH, 2, "async", how)
    try:
        first, _ = vector.reset(seed=5)
        texts, _, terminated, _, info = vector.step([IGNORE, "Ünlesbar ✓"])
        again, *_ = vector.step([IGNORE, IGNORE])
    finally:
        vector.close()
    assert first == tuple(gymnasium.make(CRASH).reset(seed=seed)[0] for seed in (5, 6))
    assert [*terminated] == [*info["_score"]] == [True, False] and texts[1].startswith("Refused")
    assert again[0].startswith("You are on call") and again[0] != first[0]


def test_code_runs_in_a_vectors_daemon_processes():
    vector = gymnasium.make_vec("shipgym/code_review-easy-v1", 1, "async")
    try:
        vector.reset(seed=0)
        [text], *_ = vector.step(['{"action_type": "run_tests"}'])
    finally:
        vector.close()
    assert "pass" in text


def test_an_outage_raises():
    with serving("log_triage") as (process, url):
        env = gymnasium.make(CRASH, url=url)
        env.reset(seed=0)
        process.kill()
        process.wait()
        with pytest.raises(shipgym.EnvironmentFault):
            env.step(IGNORE)


def test_a_seed_that_make_would_ignore_is_refused():
    with pytest.raises(shipgym.UsageError, match=r"reset\(seed"):
        gymnasium.make(CRASH, seed=5)
