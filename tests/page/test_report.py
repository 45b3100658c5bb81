import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

import support
from log_triage.models import LogTriageAction
from page.browsing import MARKUP
from rollouts.stand_in import KEY, call, model
from shipgym.rollouts.log import read_log
from shipgym.viewer.episode import verb_of
from support import ROOT

FIGURES = ("episodes", "failed", "mean_score", "interval")


def invoke(*arguments):
    """In a thread, since Playwright keeps an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(support.invoke, *arguments).result()


@pytest.fixture
def run(server_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)

    def play(log, *flags, env="log_triage"):
        return json.loads(
            invoke("run", env, "--url", server_url(env), "--out", log, "--json", *flags).stdout
        )["tasks"]

    return play


def report(*arguments):
    made = invoke("report", *arguments, "--json")
    assert made.exit_code == 0, made.exception
    return json.loads(made.stdout)


def by(kind, made):
    return [each for each in made["slices"] if each["by"] == kind]


def test_the_figures_are_runs_and_the_losses_make_up_the_rest(run):
    ran = run("log", "--policy", "random", "--episodes", 8, "--samples", 2)
    made = report("log", "--episodes", 2)
    assert {s["task_name"]: [s[key] for key in FIGURES] for s in by("task", made)} == {
        s["task_name"]: [s[key] for key in FIGURES] for s in ran
    }
    assert all(
        s["mean_score"] + sum(s["lost"].values()) == pytest.approx(1, abs=1e-4) for s in made["slices"]
    )
    assert (means := [s["mean_score"] for s in made["slices"]]) == sorted(means)
    assert (
        sum(s["episodes"] for s in by("tag", made) if s["tag"].startswith("fault=")) == made["episodes"] == 48
    )


def test_levels_are_sliced_and_other_options_are_never_averaged_together(run):
    for options in ([], ["--option", "level=2"], ["--option", "split=test"]):
        run("log", "--task", "starter", "--episodes", 3, *options)
    made = report("log", "--episodes", 0)
    assert {(s["options"], s["episodes"]) for s in by("task", made)} == {("", 6), ("split=test", 3)}
    assert {(s["options"], s["level"]) for s in by("level", made)} == {("", 0), ("", 2), ("split=test", 0)}


def test_an_outage_that_was_played_again_counts_once(run, endpoint):
    flags = ["--task", "single_crash", *model(endpoint, 2)]
    endpoint.answer = lambda request: (400, {})
    run("log", *flags)
    assert [by("task", report("log"))[0][key] for key in FIGURES] == [2, 2, None, None]
    endpoint.answer = lambda request: call("ignore", "{}")
    run("log", *flags)
    assert [by("task", report("log"))[0][key] for key in FIGURES[:2]] == [2, 0]


def test_every_play_of_a_training_log_counts_and_a_log_counts_once(run, tmp_path):
    run("log", "--task", "single_crash", "--episodes", 1)
    (log := tmp_path / "log").write_text(log.read_text() * 3)
    assert report("log", log)["episodes"] == 3


def test_a_reply_that_held_no_action_is_given_no_verb():
    assert verb_of(LogTriageAction.unreadable("No action.")) == "no action"


def test_a_log_of_format_1_gets_its_tags_by_being_replayed(tmp_path):
    log = ROOT / "tests/released/files/episodes.jsonl"
    made = report(log, "--out", tmp_path / "old.html", "--episodes", 3)
    assert made["episodes"] == len([*read_log(log)]) and made["warnings"] == []
    assert {s["env"] for s in by("tag", made)} == {"code_review", "log_triage", "project_manager"}


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--out", "log"], "would replace log"), (["--seed", 77], "No episode has seed 77")]
)
def test_a_bad_flag_is_refused(flags, cause, run):
    run("log", "--episodes", 1)
    assert cause in str(invoke("report", "log", *flags).exception) and len([*read_log(Path("log"))]) == 3


@pytest.mark.slow
def test_two_logs_are_read_from_disk_beside_the_oracle(run, endpoint, open_tab, tmp_path):
    said = {"content": MARKUP, "reasoning_content": f"I think {MARKUP}"}
    endpoint.answer = lambda request: (200, call("escalate", json.dumps({"value": MARKUP}))[1] | said)
    [scores] = run("model", "--task", "single_crash", *model(endpoint, 12))
    run("expert", "--task", "single_crash", "--episodes", 12)
    assert report("model", "expert", "--episodes", 9, "--seed", 11)["included"] == 9
    tab = open_tab((tmp_path / "report.html").as_uri(), width=390, offline=True)
    page = tab.page
    expect(page.locator("#by-task tbody tr").first).to_contain_text(f"{scores['mean_score']:.3f}")
    expect(page.locator("#how")).to_contain_text("holds 9 of the 24")
    expect(page.get_by_role("link", name="seed 11")).to_have_count(2)
    assert tab.fits()
    page.get_by_label("Policy").select_option("expert")
    expect(page.locator("#by-task tbody tr:visible")).to_contain_text(["1.000"])

    page.locator("#gaps a").first.press("Enter")
    expect(page.locator("#debrief")).to_contain_text("What would have worked")
    expect(page.locator("#played .frame")).to_contain_text("Act by calling one tool")
    page.keyboard.press("ArrowRight")
    for shown in (f"I think {MARKUP}", "Refused", "Calls go from left to right"):
        expect(page.locator("#played .frame")).to_contain_text(shown)
    page.locator("#oracle [data-step]").last.click()
    expect(page.locator("#oracle [data-figure=score]")).to_contain_text("1.00")
    assert tab.is_plain_text() and tab.fits()
    page.go_back()
    expect(page.locator("#by-tag")).to_be_visible()


@pytest.mark.slow
def test_an_episode_that_does_not_repeat_says_so_and_keeps_its_actions(run, open_tab, tmp_path):
    run(
        "log",
        "--task",
        "easy_sprint",
        "--episodes",
        1,
        "--option",
        "view=text",
        "--policy",
        "oracle",
        env="project_manager",
    )
    [(_, record)] = read_log(log := tmp_path / "log")
    record.rewards[2] += 0.5
    log.write_text(record.to_line())
    assert "line 1: step 3 paid" in report(log)["warnings"][0]
    page = open_tab((tmp_path / "report.html").as_uri()).page
    page.get_by_role("link", name="seed 0").click()
    expect(page.locator("#played")).to_contain_text("that it played: step 3 paid")
    expect(page.locator("#played .sg-timeline")).to_be_visible()
    expect(page.locator("#played [data-step]")).to_have_count(1 + len(record.actions))
