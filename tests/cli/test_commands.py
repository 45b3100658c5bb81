import json
import socket
import sys

import pytest

from shipgym.cli.main import main
from shipgym.rollouts.log import read_log
from support import ROOT, invoke, shipgym


@pytest.mark.slow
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
def test_bad_input_exits_with_its_cause(server_url, arguments, cause, monkeypatch, capsys):
    arguments = arguments.replace("URL", server_url("project_manager")).split()
    if arguments[0] == "serve":
        result = shipgym(*arguments)
        assert result.returncode == 1 and "Traceback" not in result.stderr
        printed, message = result.stdout, result.stderr.splitlines()[-1]
    else:
        monkeypatch.setattr(sys, "argv", ["shipgym", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed, message = capsys.readouterr().out, stopped.value.code
    assert printed == "" and cause in message and "\n" not in message


def test_tasks_lists_what_there_is():
    listed = json.loads(invoke("tasks", "log_triage", "--json").stdout)["tasks"]
    assert {"env": "log_triage", "task_name": "single_crash", "levels": []}.items() <= listed[0].items()
    assert "project_hard" in invoke("tasks").stdout


def test_a_log_of_one_corpus_does_not_pass_for_anothers(tmp_path, server_url):
    log, corpus = tmp_path / "log.jsonl", ["--corpus", ROOT / "tests/released/files/corpus"]
    run = [
        "run",
        "code_review",
        "--policy",
        "always_approve",
        "--task",
        "easy",
        "--episodes",
        1,
        "--out",
        log,
    ]
    for flags in (corpus, ["--url", server_url("code_review")], corpus):
        assert invoke(*run, *flags).exit_code == 0
    own, bundled = (record for _, record in read_log(log))
    assert own.data and bundled.data is None
    [difference] = json.loads(invoke("replay", log, "--json").stdout)["differences"]
    assert difference["line"] == 1 and own.data in difference["cause"]
    drawn = invoke("curves", log, "--out", tmp_path / "curve.png", "--json")
    assert len(json.loads(drawn.stdout)["curves"]) == 2


@pytest.mark.slow
def test_a_users_policy_may_import_what_a_server_does_without(tmp_path, server_url):
    (tmp_path / "agent.py").write_text(
        "import gradio\nfrom openenv.core.env_server.mcp_environment import MCPEnvironment\n"
        "def act(seen):\n    return {'action_type': 'ignore'} if gradio.Blocks and MCPEnvironment.step else 0"
    )
    flags = ["--policy", "agent:act", "--episodes", 1, "--url", server_url("log_triage"), "--json"]
    ran = shipgym("run", "log_triage", *flags, cwd=tmp_path)
    assert json.loads(ran.stdout)["tasks"][0]["invalid_share"] == 0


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
