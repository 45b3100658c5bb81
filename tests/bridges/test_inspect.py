import json
import subprocess
import sys
from pathlib import Path

import pytest
from inspect_ai import eval as evaluate
from inspect_ai.log import list_eval_logs, read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from bridges.cases import as_call
from rollouts.stand_in import call
from support import serving


def calling(*calls):
    return [ModelOutput.for_tool_call("scripted", name, arguments) for name, arguments in calls]


@pytest.fixture
def played(tmp_path):
    def play(env, outputs, limits=None, **arguments):
        def answer(*_):
            output = outputs.pop(0)
            output = output() if callable(output) else output
            output.usage = ModelUsage(total_tokens=1)  # Or the mock would download a tokenizer.
            return output

        model, where = get_model("mockllm/model", custom_outputs=answer, memoize=False), str(tmp_path)
        arguments = {"episodes": 1} | arguments
        return evaluate(
            f"shipgym/{env}", model, task_args=arguments, log_dir=where, display="none", **limits or {}
        )[0]

    return play


def test_an_episode_scores_as_in_a_run(logged, played):
    problem = {"task_name": logged.task_name, "seed": logged.seed, "level": logged.options.get("level")}
    log = played(logged.env, calling(*map(as_call, logged.actions)), **problem)
    assert log.status == "success", log.error
    metrics = {name: metric.value for name, metric in log.results.scores[0].metrics.items()}
    by_tag = {f"{name}={value}": logged.score for name, value in logged.tags.items()}
    assert by_tag and metrics == {"mean": logged.score, "stderr": 0} | by_tag
    [sample] = log.samples
    assert [message.role for message in sample.messages] == [
        "user",
        *["assistant", "tool"] * len(logged.actions),
    ]
    assert sample.scores["episode_score"].explanation


def test_a_bad_call_costs_its_step_and_a_limit_forfeits_the_rest(played):
    outputs = calling(("classify_severity", {"value": 7}), *[("request_more_logs", {"value": "all"})] * 9)
    [sample] = played("log_triage", outputs, {"message_limit": 5}, task_name="single_crash").samples
    score = sample.scores["episode_score"]
    assert sample.limit and sample.messages[2].text.startswith("Refused")
    assert (score.value, score.metadata["truncated"]) == (0, True)


def test_half_a_character_costs_only_its_step_and_options_choose_the_split(played):
    outputs = [ModelOutput.from_content("scripted", "Hello \ud83d"), *calling(("ignore", {}))]
    [sample] = played("log_triage", outputs, task_name=["single_crash"], options={"split": "train"}).samples
    assert (sample.error, sample.messages[1].text, sample.metadata["split"]) == (None, "Hello ?", "train")


def test_a_model_that_is_out_of_context_keeps_a_score(played):
    full = ModelOutput.from_content("scripted", "", stop_reason="model_length")
    [sample] = played("log_triage", [full], task_name="single_crash").samples
    assert sample.scores["episode_score"].value == 0 and not sample.error


def test_an_outage_is_an_error_and_no_score(played):
    with serving("log_triage") as (process, url):

        def kill():
            process.kill()
            process.wait()
            return calling(("ignore", {}))[0]

        log = played("log_triage", [kill], task_name="single_crash", url=url)
    assert log.status == "error" and "EnvironmentFault" in log.error.message and not log.samples[0].scores


@pytest.mark.slow
def test_inspect_runs_it_from_its_own_command_line(endpoint, tmp_path):
    endpoint.answer = lambda request: call("ignore", "{}")
    task = ["shipgym/log_triage", "-T", "task_name=single_crash", "-T", "episodes=10"]
    model = ["--model", "openai-api/local/m", "--model-base-url", endpoint.url, "--env", "LOCAL_API_KEY=none"]
    command = [Path(sys.executable).with_name("inspect"), "eval", *task, *model, "--display", "plain"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    log = read_eval_log(*list_eval_logs(str(tmp_path / "logs")))
    assert log.status == "success", log.error
    metrics = log.results.scores[0].metrics
    assert (metrics["mean"].value, metrics["stderr"].value) == pytest.approx((0.1, 0.1))
    assert "sre-team" in json.dumps(endpoint.requests[0]["tools"])
    assert {sample.metadata["split"] for sample in log.samples} == {"test"}
