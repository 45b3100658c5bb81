"""`make test-verifiers` installs verifiers apart, without OpenEnv, and names its command here."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import serving

pytestmark = pytest.mark.verifiers


@pytest.fixture
def rollout(endpoint, tmp_path):
    def run(url, *flags):
        model = ["-m", "m", "--client.base-url", endpoint.url, "--client.api-key-var", "LOCAL_KEY"]
        command = [
            os.environ["VF_EVAL"],
            "shipgym-verifiers",
            "--env.taskset.url",
            url,
            *model,
            *map(str, flags),
        ]
        # Its chat program is started with uv.
        variables = {"LOCAL_KEY": "none", "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        ran = subprocess.run(
            [*command, "-n", "1", "--no-push", "--no-rich"],
            cwd=tmp_path,
            env=os.environ | variables,
            capture_output=True,
            text=True,
        )
        traces = [*tmp_path.rglob("traces.jsonl")]
        assert traces, ran.stdout + ran.stderr
        return json.loads(traces[0].read_text())

    return run


def test_an_episode_scores_as_in_a_run(logged, server_url, endpoint, rollout):
    replies = (
        f'<think>Not {{"action_type": "skip"}}.</think>{json.dumps(action)}' for action in logged.actions
    )
    endpoint.answer = lambda request: (200, {"role": "assistant", "content": next(replies)})
    problem = logged.reset_options.items()
    episode = rollout(
        server_url(logged.env),
        *[word for k, v in problem for word in (f"--env.taskset.{k.replace('_', '-')}", v)],
    )
    assert episode["ok"], episode
    [trace] = episode["traces"]
    assert (trace["rewards"]["score"]["score"], trace["metrics"]["return"]) == (logged.score, logged.total)
    assert trace["info"]["tags"] == logged.tags and len(endpoint.requests) == len(logged.actions)


def test_a_limit_on_turns_forfeits_the_rest(server_url, endpoint, rollout):
    endpoint.answer = lambda request: (200, {"role": "assistant", "content": "Hmm."})
    [trace] = rollout(server_url("log_triage"), "--env.player.max-turns", 1)["traces"]
    assert (trace["rewards"]["score"]["score"], trace["metrics"]["truncated"]) == (0, 1)


def test_an_outage_is_an_error_and_no_reward(endpoint, rollout):
    with serving("log_triage") as (process, url):

        def kill(request):
            process.kill()
            return 200, {"role": "assistant", "content": '{"action_type": "ignore"}'}

        endpoint.answer = kill
        episode = rollout(url)
    assert not episode["ok"] and not any(trace["rewards"] for trace in episode["traces"])
