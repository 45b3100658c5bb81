import json
from itertools import cycle

import pytest

import shipgym
from rollouts.stand_in import call, model
from shipgym.core.seeding import Draw
from support import invoke


def rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture
def right_then_wrong(endpoint):
    """On seed 0, one sample plays the oracle's actions and the next ignores the page."""
    spec, environment = shipgym.load_spec("log_triage"), shipgym.make("log_triage")
    act = spec.policy("oracle", Draw("single_crash", 0), environment.settings)
    seen, replies = environment.reset(0, task_name="single_crash"), []
    while not seen.done:
        seen = environment.step(action := act(seen))
        arguments = action.model_dump_json(exclude_defaults=True, exclude={"action_type"})
        replies.append(call(action.action_type, arguments)[1] | {"reasoning": f"Step {len(replies)}."})
    turns = cycle([*replies, call("ignore", "{}")[1] | {"content": "It is nothing."}])
    endpoint.answer = lambda request: (200, next(turns))
    return [*model(endpoint), "--samples", 2, "--concurrency", 1]


def test_a_transcript_holds_what_the_model_wrote_and_how_it_scored(run, right_then_wrong, tmp_path):
    _, [best, _] = run(*right_then_wrong, "--transcripts", tmp_path / "chats")
    good, bad = rows(tmp_path / "chats")
    said = [message for message in good["messages"] if message["role"] == "assistant"]
    assert [message["reasoning_content"] for message in said] == [
        f"Step {n}." for n in range(len(best.actions))
    ]
    assert good["messages"][-1] == said[-1] and bad["messages"][-1]["content"] == "It is nothing."
    assert [(row["task_name"], row["seed"], row["score"]) for row in (good, bad)] == [
        ("single_crash", 0, 1),
        ("single_crash", 0, 0),
    ]
    assert f"fault={best.tags['fault']}" in good["tags"]


def test_a_finished_log_is_filtered_and_paired_without_asking_again(
    run, right_then_wrong, endpoint, tmp_path
):
    run(*right_then_wrong)
    endpoint.requests.clear()
    files = ["--transcripts", tmp_path / "chats", "--preferences", tmp_path / "pairs"]
    run(*right_then_wrong, *files, "--min-score", 0.5)
    [chat], [pair] = rows(tmp_path / "chats"), rows(tmp_path / "pairs")
    assert pair["prompt"] + pair["chosen"] == chat["messages"] and not endpoint.requests
    assert (pair["chosen_score"], pair["rejected_score"], len(pair["rejected"])) == (1, 0, 1)


def test_samples_that_tie_make_no_pair(run, tmp_path):
    run("--policy", "oracle", "--episodes", 1, "--samples", 2, "--preferences", tmp_path / "pairs")
    assert rows(tmp_path / "pairs") == []


@pytest.mark.parametrize(
    ("reply", "done"),
    [
        ('<think>{"action_type": "escalate"}</think> So: {"action_type": "ignore"}', True),
        ("Hmm.", False),
        ('{"action_type": "resolve", "metadata": {"reply": 7}, "value": []}', False),
        (7, False),
    ],
)
def test_a_server_reads_a_reply_in_place_of_the_action_that_carries_it(reply, done):
    environment = shipgym.make("log_triage")
    environment.reset(0, task_name="single_crash")
    seen = environment.step({"action_type": "escalate", "metadata": {"reply": reply}})
    assert (seen.done, seen.error is None, seen.paged) == (done, done, [])


def test_neither_a_failed_run_nor_a_slip_replaces_a_file(run, endpoint, tmp_path):
    run("--policy", "oracle", "--episodes", 1, "--transcripts", chats := tmp_path / "chats")
    endpoint.answer = lambda request: (401, {})
    run(*model(endpoint), "--transcripts", chats)
    assert len(rows(chats)) == 1
    for target, cause in ((run.log, "is an episode log"), (tmp_path, "is a folder")):
        assert cause in str(invoke("run", "log_triage", "--transcripts", target).exception)
