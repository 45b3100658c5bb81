import json
from dataclasses import replace

import pytest

import shipgym
from rollouts.stand_in import KEY, call
from shipgym.analysis.intervals import Stratum, mean_interval, stratified_mean
from shipgym.core.rungs import Rung
from shipgym.rollouts.log import read_log
from shipgym.rollouts.suites import Suite
from support import invoke

STANDARD, QUICK = Suite.named("standard"), Suite.named("quick")
SMALL = [
    Rung("project_manager", "starter", 0),
    Rung("log_triage", "starter", 0),
    Rung("log_triage", "cascading_failure", None),
]


@pytest.fixture
def run(monkeypatch, server_url, tmp_path):
    """Plays a few of the suite's rungs, since the others need downloads."""
    small = replace(QUICK, seeds=range(6), rungs={rung: QUICK.rungs[rung] for rung in SMALL})
    monkeypatch.setattr(Suite, "named", lambda name: small)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    urls = [word for env in small.envs for word in ("--url", server_url(env))]

    def play(log, *flags):
        return invoke("run", "--suite", "quick", *urls, "--out", tmp_path / log, *flags)

    play.suite = small
    return play


def test_the_suite_names_todays_versions_and_quick_is_a_tenth():
    versions = {(task.env, task.task_name): task.version for task in shipgym.tasks()}
    assert {rung: versions[rung.env, rung.task_name] for rung in STANDARD.rungs} == STANDARD.rungs
    assert len(STANDARD.envs) == 3 and STANDARD.expected_tokens == 10 * QUICK.expected_tokens > 0


def test_each_environment_counts_equally(run, tmp_path):
    told = json.loads(run("log", "--policy", "random", "--json").stdout)
    records = [record for _, record in read_log(tmp_path / "log")]
    planning, *triage = [
        sum(r.score for r in records if (r.env, r.task_name) == (rung.env, rung.task_name)) / 6
        for rung in SMALL
    ]
    assert told["mean_score"] == pytest.approx((planning + sum(triage) / 2) / 2, abs=1e-5)
    assert told["interval"][0] < told["mean_score"] < told["interval"][1]
    assert [each["episodes"] for each in told["environments"]] == [6, 12]
    assert {record.options["split"] for record in records} == {"test"}


def test_an_outage_gives_no_score_and_the_run_resumes(run, endpoint):
    model = ["--policy", "openai:m", "--base-url", endpoint.url, "--concurrency", 1]
    endpoint.answer = lambda request: call("ignore", "{}") if len(endpoint.requests) < 9 else (401, {})
    stopped = run("log", *model)
    assert stopped.exit_code == 1 and "no score until" in stopped.stdout
    assert f"{run.suite.expected_tokens:,} tokens" in " ".join(stopped.stderr.split())
    endpoint.requests.clear()
    endpoint.answer = lambda request: call("ignore", "{}")
    told = json.loads(run("log", *model, "--json").stdout)
    assert (told["episodes"], told["tokens"], len(endpoint.requests)) == (18, 180, 10)


def test_compare_gives_the_difference_of_two_headlines(run, tmp_path):
    low, high = (json.loads(run(name, "--policy", name, "--json").stdout) for name in ("random", "oracle"))
    logs = tmp_path / "random", tmp_path / "oracle"
    overall = json.loads(invoke("compare", *logs, "--json").stdout)["overall"]
    assert overall["difference"] == pytest.approx(high["mean_score"] - low["mean_score"], abs=1e-5)
    assert overall["verdict"] == "B is better" and "project_manager" in invoke("compare", *logs).stdout


def test_another_version_of_a_task_is_refused_before_any_play(run, tmp_path):
    run.suite.rungs[SMALL[-1]] = "0.9.0"
    assert "plays version 0.9.0" in str(run("log").exception) and not (tmp_path / "log").exists()


@pytest.mark.parametrize("flags", [["log_triage"], ["--task", "easy"], ["--episodes", 10], ["--seed", 1]])
def test_a_suites_problems_cannot_be_changed(flags):
    assert "fixed list" in str(invoke("run", "--suite", "quick", *flags).exception)


def test_the_stratified_interval_is_students_for_one_stratum_and_ignores_the_spread_between_them():
    assert stratified_mean([Stratum(3, 2, 1, 3)])[1] == pytest.approx(mean_interval([1, 2, 3]))
    assert stratified_mean([Stratum(1, 0, 0, 5), Stratum(3, 1, 0, 5)]) == (0.75, (0.75, 0.75))
