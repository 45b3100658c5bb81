import json
import socket

import pytest

from support import shipgym


def test_a_log_replays_in_another_process_from_seed_zero(tmp_path):
    log = tmp_path / "runs" / "random.jsonl"
    ran = shipgym("run", "project_manager", "--policy", "random", "--episodes", 2, "--out", log, "--json")
    assert [task["episodes"] for task in json.loads(ran.stdout)["tasks"]] == [2] * 6
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    assert {line["seed"] for line in lines} == {0, 1}
    promised = {"format", "env", "version", "task_name", "seed", "options", "policy", "actions", "rewards"}
    assert promised | {"return", "score"} <= set(lines[0])
    replayed = shipgym("replay", log, "--json", PYTHONHASHSEED="123")
    assert json.loads(replayed.stdout) == {"episodes": 12, "differences": []}

    lines[3]["rewards"][0] = 0.5
    log.write_text("".join(json.dumps(line) + "\n" for line in lines))
    replayed = shipgym("replay", log)
    assert replayed.returncode == 1 and "line 4: step 1 paid" in replayed.stderr


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("run nope", "The environments are: "),
        ("run project_manager --task nope --url URL", "The tasks are: easy_sprint"),
        ("run project_manager --policy nope --url URL", "The policies are: oracle"),
        ("run project_manager --option colour=red --url URL", "The options are: "),
        ("run project_manager --url nonsense", "No environment answers"),
        ("serve project_manager --scenarios missing.yaml", "missing.yaml: No such file"),
        ("serve project_manager --max-sessions 0", "max_sessions"),
        ("replay missing.jsonl", "missing.jsonl: No such file"),
        ("audit project_manager --task nope", "Cannot audit nope"),
    ],
)
def test_bad_input_exits_with_its_cause(server_url, arguments, cause):
    result = shipgym(*arguments.replace("URL", server_url("project_manager")).split())
    assert result.returncode == 1 and result.stdout == ""
    assert cause in result.stderr.splitlines()[-1] and "Traceback" not in result.stderr


def test_a_taken_port_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = shipgym("serve", "project_manager", "--port", taken.getsockname()[1])
    assert result.returncode == 1 and "Cannot listen" in result.stderr


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_demo_scores_trains_and_draws(tmp_path):
    scores = json.loads(shipgym("demo", "--json", cwd=tmp_path).stdout)["scores"]
    assert {row["oracle"] for row in scores} == {1.0}
    trained = [row for row in scores if "trained" in row]
    assert len(trained) == 4 and all(row["trained"] > row["untrained"] + 0.1 for row in trained)
    assert (tmp_path / "outputs/demo/reward_curve.png").read_bytes().startswith(b"\x89PNG")
