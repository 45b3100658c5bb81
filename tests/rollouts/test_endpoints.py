"""Replies, errors and limits, as models and their servers really give them."""

import asyncio
import json
from pathlib import Path

import pytest

from code_review.models import CodeReviewAction
from rollouts.stand_in import call, model
from shipgym.core.replies import read_action
from shipgym.rollouts import completions
from shipgym.rollouts.log import read_log
from support import invoke

REPLIES = [json.loads(line) for line in Path(__file__).with_name("replies.jsonl").read_text().splitlines()]
DONE, TESTS = '{"action_type": "done"}', '{"action_type": "run_tests"}'


def verb_of(action):
    return "unreadable" if "metadata" in action else action["action_type"]


def check_as_a_provider_would(messages):
    assert [message["role"] for message in messages[:2]] == ["system", "user"]
    for said, heard in zip(messages[2::2], messages[3::2], strict=True):
        assert said["role"] == "assistant" and (said.get("tool_calls") or said["content"].strip())
        for each in said.get("tool_calls", []):
            assert isinstance(json.loads(each["function"]["arguments"]), dict)
            assert each["id"] and heard["tool_call_id"] == each["id"]


@pytest.mark.parametrize("row", REPLIES, ids=lambda row: row["case"])
def test_a_reply_is_played_as_it_was_meant(row, endpoint, server_url, tmp_path):
    endpoint.answer = lambda request: (
        (200, row["message"]) if len(request["messages"]) == 2 else call("done", "")
    )
    flags = ["--task", "easy", "--url", server_url("code_review"), "--out", tmp_path / "log"]
    assert invoke("run", "code_review", *flags, *model(endpoint)).exit_code == 0
    [(_, record)] = read_log(tmp_path / "log")
    assert verb_of(record.actions[0]) == row["expected"]
    check_as_a_provider_would(endpoint.requests[-1]["messages"])


@pytest.mark.parametrize(
    "text, verb",
    [
        (f"The template began my thinking. {DONE}? No.</think>Hm.", "unreadable"),
        (f"[THINK]{DONE}[/THINK]{TESTS}", "run_tests"),
        (f"{TESTS}<think>and then {DONE}", "run_tests"),
        (f"<|channel|>analysis<|message|>{DONE}<|end|><|channel|>final<|message|>{TESTS}", "run_tests"),
        (f'Not {DONE}, but {{"action_type": "fix", "fix_code": "def f(', "unreadable"),
        ('{"action_type": "fix", "fix_code": "# Between </think> and <think>."}', "fix"),
        ("x = {1: 2}\n" * 500 + TESTS, "run_tests"),
        (f"<think>{DONE}" + "." * 300_000, "unreadable"),
        (f'{TESTS} It should give {{"name": "Ada"}}.', "run_tests"),
        ('<tool_call>{"name": "run_tests"}</tool_call><tool_call>{"name": "done"}</tool_call>', "run_tests"),
        (
            json.dumps({"function": {"name": "functions.query_docs", "arguments": '{"query_topic": "x"}'}}),
            "query_docs",
        ),
        ("<function=query_docs>\n<parameter=query_topic>\nsorted\n</parameter>\n</function>", "query_docs"),
        ("<function=fix>\n<parameter=fix_code>\ndef f(", "unreadable"),
        ('<function=query_docs>{"query_topic": "x"}</function>', "query_docs"),
        ("[TOOL_CALLS]run_tests[ARGS]{}", "run_tests"),
    ],
    ids=lambda value: value[:40],
)
def test_only_the_answer_is_read_from_text(text, verb):
    assert verb_of(read_action(CodeReviewAction, text)) == verb


def test_a_reply_that_was_cut_off_counts_only_if_it_opened_with_its_answer():
    texts = [
        f"I could send {DONE}, but",
        f"```json\n{TESTS}\n``` and after it {DONE}",
        f"<think>Hm.</think>{TESTS} So",
    ]
    assert [verb_of(read_action(CodeReviewAction, text, cut_off=True)) for text in texts] == [
        "unreadable",
        "run_tests",
        "run_tests",
    ]


def test_mishaps_are_counted_and_shown_and_the_history_stays_valid(run, endpoint):
    two = [{"function": {"name": name}} for name in ("request_more_logs", "ignore")]
    two[0]["function"]["arguments"] = {"value": "all", "confidence": None}
    script = [
        {"message": {"content": None, "reasoning_content": "Hm"}, "finish_reason": "length"},
        {"message": {"content": " "}, "finish_reason": "content_filter"},
        {"message": {"tool_calls": two, "reasoning_content": "Both."}, "finish_reason": "tool_calls"},
        {"message": call("ignore", "null")[1]},
    ]
    endpoint.answer = lambda request: (
        200,
        {"choices": [script[len(request["messages"]) // 2 - 1]], "usage": {}},
    )
    summary, [record] = run(*model(endpoint))
    assert [verb_of(action) for action in record.actions] == [
        "unreadable",
        "unreadable",
        "request_more_logs",
        "ignore",
    ]
    assert (summary["cut_off"], summary["filtered"], summary["dropped_calls"]) == (1, 1, 1)
    check_as_a_provider_would(messages := endpoint.requests[-1]["messages"])
    assert "on call" in messages[0]["content"] and messages[-2]["reasoning_content"] == "Both."
    table = invoke(*run.arguments[:-1], *model(endpoint)).stdout
    assert "replies cut off" in table and "calls dropped" in table


@pytest.mark.parametrize(
    "status, error",
    [
        (400, {"code": "context_length_exceeded", "message": "Too long."}),
        (400, {"message": "This model's maximum context length is 4096 tokens."}),
        (200, {"message": "prompt is too long: 9000 tokens > 8192 maximum"}),
    ],
)
def test_running_out_of_context_counts_in_the_mean(run, endpoint, status, error):
    def answer(request):
        # The one false alarm in ten is ignored, for a score of 1.
        is_quiet = "errors): none" in request["messages"][0]["content"]
        return call("ignore", "") if is_quiet else (status, {"error": error})

    endpoint.answer = answer
    summary, _ = run(*model(endpoint, 10))
    assert (summary["mean_score"], summary["failed"], summary["out_of_context"]) == (0.1, 0, 9)
    assert len(endpoint.requests) == 10 and invoke("replay", run.log).exit_code == 0


def test_any_field_is_sent_and_a_refused_max_tokens_is_renamed(run, endpoint):
    refusal = (
        400,
        {"error": {"code": "unsupported_parameter", "param": "max_tokens", "message": "Use the other."}},
    )
    endpoint.answer = lambda request: refusal if "max_tokens" in request else call("ignore", "")
    fields = [
        "--request",
        "reasoning_effort=low",
        "--request",
        'chat_template_kwargs={"enable_thinking": false}',
    ]
    _, [record] = run(*model(endpoint), "--max-tokens", 50, "--no-system", *fields)
    sent = endpoint.requests[-1]
    assert (sent["max_completion_tokens"], sent["chat_template_kwargs"]) == (50, {"enable_thinking": False})
    assert record.sampling.extra["reasoning_effort"] == sent["reasoning_effort"] == "low"
    assert [message["role"] for message in sent["messages"]] == ["user"]


@pytest.mark.parametrize("status, code", [(401, None), (404, "model_not_found"), (429, "insufficient_quota")])
def test_what_cannot_get_better_stops_the_run_at_once(run, endpoint, status, code):
    endpoint.answer = lambda request: (status, {"error": {"code": code}})
    _, records = run(*model(endpoint, 50), "--concurrency", 1)
    assert len(records) == 1 and "49 more were not played" in str(run.result.exception)


def test_a_rate_limit_is_waited_out(run, endpoint, monkeypatch):
    monkeypatch.setattr(completions, "RATE_LIMIT_PAUSE_SECONDS", 0.01)
    endpoint.answer = lambda request: (
        (429, {"error": {}}) if len(endpoint.requests) < 30 else call("ignore", "")
    )
    summary, _ = run(*model(endpoint))
    assert (summary["failed"], len(endpoint.requests)) == (0, 30)


def test_a_program_may_drive_a_model_and_its_own_client_itself(endpoint, server_url):
    from log_triage.models import LogTriageAction
    from log_triage_env import LogTriageEnv
    from shipgym.rollouts.endpoint import ModelPolicy, connect
    from shipgym.rollouts.log import Sampling
    from shipgym.rollouts.sessions import RemoteSession

    async def texts():
        async with connect(endpoint.url) as model, LogTriageEnv(server_url("log_triage")) as client:
            policy, session = ModelPolicy(model, "any", LogTriageAction, Sampling()), RemoteSession(client)
            seen = [await session.reset(seed=1)]
            for _ in range(2):
                seen.append(await session.step(await policy(seen[-1])))
            return [each.text for each in seen]

    endpoint.answer = lambda request: call("request_more_logs", '{"value": "all"}')
    briefing, result, _ = asyncio.run(texts())
    system, *_, heard = endpoint.requests[-1]["messages"]
    assert system["content"].startswith(briefing.splitlines()[0])
    assert (heard["role"], heard["content"]) == ("tool", result)
