"""`shipgym run` against an endpoint that each test scripts."""

import json
import platform
import subprocess
import sys
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from log_triage.models import LogTriageAction
from rollouts.stand_in import KEY, call, model
from shipgym.cli.main import app
from shipgym.rollouts.chat import read_action
from shipgym.rollouts.log import read_log
from support import eventually, serving


def test_tool_calls_are_played_and_answered(run, endpoint):
    script = [call("escalate", '{"value": "dba-team"}'), call("escalate", "{oops"), call("ignore", "")]
    endpoint.answer = lambda request: script[len(request["messages"]) // 2 - 1]
    summary, [record] = run(*model(endpoint))
    assert (record.actions[0]["value"], record.refused, summary["tokens"]) == ("dba-team", 1, 30)
    last = endpoint.requests[-1]
    assert [message["role"] for message in last["messages"]] == [
        "system",
        "user",
        "assistant",
        "tool",
        "assistant",
        "user",
    ]
    assert [tool["function"]["name"] for tool in last["tools"]] == list(LogTriageAction.verbs)


def test_a_model_that_writes_only_nonsense_still_finishes(run, endpoint):
    endpoint.answer = lambda request: (200, {"content": "la la {la} \ud800"})
    summary, [record] = run(*model(endpoint), "--mode", "json", "--history", 2)
    assert (len(record.actions), record.score, summary["invalid_share"]) == (8, 0, 1)
    assert "tools" not in endpoint.requests[-1] and len(endpoint.requests[-1]["messages"]) == 6
    assert CliRunner().invoke(app, ["replay", str(run.log)]).exit_code == 0


def test_an_endpoints_failure_is_no_zero_leaks_no_key_and_is_played_again(run, endpoint):
    endpoint.answer = lambda request: (
        503 if len(endpoint.requests) < 3 else 401,
        {"error": f"refused {KEY}"},
    )
    summary, _ = run(*model(endpoint))
    assert (summary["failed"], summary["mean_score"], len(endpoint.requests)) == (1, None, 3)
    assert "401" in run.log.read_text() and KEY not in run.log.read_text()
    endpoint.answer = lambda request: call("ignore", "{}")
    assert run(*model(endpoint))[0]["failed"] == 0


def test_a_killed_run_resumes_with_nothing_lost_or_doubled(run, endpoint, tmp_path):
    killed = threading.Event()

    def stall_after_five(request):
        if len(endpoint.requests) > 5:
            killed.wait(120)
        return call("ignore", "{}")

    endpoint.answer = stall_after_five
    arguments = [*model(endpoint, 12), "--concurrency", "2", "--transcripts", str(tmp_path / "chats.jsonl")]
    with subprocess.Popen([sys.executable, "-m", "shipgym", *run.arguments, *arguments]) as process:
        eventually(lambda: len(endpoint.requests) == 7, 120)
        process.kill()
    killed.set()
    finished = len(list(read_log(run.log)))
    summary, records = run(*arguments)
    assert 0 < finished < 12 and len(endpoint.requests) == 7 + 12 - finished
    assert sorted(record.seed for record in records) == list(range(12)) and summary["episodes"] == 12
    assert len((tmp_path / "chats.jsonl").read_text().splitlines()) == 12


def test_a_users_function_is_played(run, tmp_path, monkeypatch):
    (tmp_path / "my_agent.py").write_text(
        "def act(seen):\n    return {'action_type': 'IGNORE'} if seen.step_count else 7"
    )
    monkeypatch.chdir(tmp_path)
    summary, _ = run("--policy", "my_agent:act", "--episodes", 10)
    assert (summary["mean_score"], summary["invalid_share"]) == (0.1, 0.5)
    assert summary["interval"][0] < 0.1 < summary["interval"][1]


def test_a_second_server_shares_the_work_and_its_death_costs_one_episode(run, endpoint):
    with serving("log_triage") as (process, url):

        def kill_midway(request):
            if len(endpoint.requests) == 4:
                process.kill()
                process.wait()
            return call("ignore", "{}")

        endpoint.answer = kill_midway
        summary, _ = run(*model(endpoint, 30), "--url", url, "--concurrency", 2)
    assert (summary["episodes"], summary["failed"]) == (30, 1)


@pytest.mark.parametrize(
    "text",
    [
        'Not {"action_type": "resolve"} but:\n```json\n{"action_type": "Escalate", "value": "x"}\n```',
        '{"action": {"action_type": "escalate", "value": "x"}}',
        '<tool_call>{"name": "escalate", "arguments": {"value": "x"}}</tool_call>',
    ],
)
def test_an_action_is_found_in_text(text):
    assert read_action(LogTriageAction, text) == {"action_type": "escalate", "value": "x"}


@given(
    st.lists(
        st.sampled_from(['{"action_type":', '"ignore"', "}", "{", ",", '"value":', "NaN", "[", '"\\ud800"'])
    )
)
def test_any_text_gives_an_action_that_can_be_sent(pieces):
    action = read_action(LogTriageAction, "".join(pieces))
    assert LogTriageAction.model_validate_json(json.dumps(action, allow_nan=False))


def test_the_log_says_what_was_played_and_what_the_model_wrote(run, endpoint):
    said = {"content": "Nothing to see. \ud800", "reasoning_content": "Hm."} | call("ignore", "{ }")[1]
    endpoint.answer = lambda request: (200, said)
    _, [record] = run(*model(endpoint), "--temperature", 0.5)
    assert record.replies == [said | {"content": "Nothing to see. ?"}]
    assert (record.format, record.python, record.data) == (2, platform.python_version(), None)
    assert (record.sampling.temperature, record.truncated, "fault" in record.tags) == (0.5, False, True)
