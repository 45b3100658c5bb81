import pytest

from bridges.cases import CASES, SEED
from shipgym.rollouts.log import read_log
from support import invoke


@pytest.fixture(scope="session", params=CASES, ids=lambda case: "-".join(map(str, case)))
def logged(request, server_url, tmp_path_factory):
    """An episode as `shipgym run` logged it."""
    env, task_name, level, policy = request.param
    log = tmp_path_factory.mktemp("run") / "log.jsonl"
    options = ["--option", "split=test", *["--option", f"level={level}"] * (level is not None)]
    problem = ["--task", task_name, "--seed", SEED, "--episodes", 1, *options]
    ran = invoke("run", env, *problem, "--policy", policy, "--url", server_url(env), "--out", log)
    assert ran.exit_code == 0, ran.exception
    [(_, record)] = read_log(log)
    assert record.score == 1 if policy == "oracle" else 0 < record.score < 1
    return record
