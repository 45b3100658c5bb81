"""What users stored with a release still opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from shipgym.rollouts.log import read_log
from support import invoke

FILES = Path(__file__).parent / "files"
SCENARIO = ["project_manager", "--scenarios", FILES / "scenarios.yaml", "--task", "checkout_launch"]
CORPUS = ["code_review", "--policy", "oracle", "--task", "medium"]


def copy_of(name, folder):
    return Path(shutil.copy(FILES / name, folder))


@pytest.mark.parametrize(
    "log, flags",
    [
        ("episodes.jsonl", []),
        ("scenario_episodes.jsonl", ["--scenarios", FILES / "scenarios.yaml"]),
        ("corpus_episodes.jsonl", ["--corpus", FILES / "corpus"]),
    ],
)
def test_a_log_of_format_1_replays(log, flags):
    replayed = json.loads(invoke("replay", FILES / log, *flags, "--json").stdout)
    assert replayed["differences"] == [] and replayed["episodes"] > 1


def test_it_resumes_and_then_plots_as_one_curve(tmp_path, server_url):
    log = copy_of("episodes.jsonl", tmp_path)
    before = log.read_text()
    task = ["--task", "medium_sprint"]
    flags = ["--policy", "random", "--option", "split=test", "--url", server_url("project_manager")]
    assert invoke("run", "project_manager", *task, *flags, "--episodes", 3, "--out", log).exit_code == 0
    [added] = map(json.loads, log.read_text().removeprefix(before).splitlines())
    assert (added["format"], added["seed"]) == (2, 2)
    drawn = invoke("curves", log, *task, "--out", tmp_path / "curve.png", "--json")
    assert [curve["points"] for curve in json.loads(drawn.stdout)["curves"]] == [3]


def test_a_scenarios_log_resumes(tmp_path):
    log = copy_of("scenario_episodes.jsonl", tmp_path)
    assert invoke("run", *SCENARIO, "--episodes", 3, "--out", log).exit_code == 0
    assert [(record.format, record.seed) for _, record in read_log(log)] == [(1, 0), (1, 1), (2, 2)]


def test_a_log_of_a_corrected_task_is_kept_whole_and_its_seeds_are_played_again(tmp_path):
    log = copy_of("corpus_episodes.jsonl", tmp_path)
    before = log.read_text()
    assert invoke("run", *CORPUS, "--episodes", 2, "--out", log, "--corpus", FILES / "corpus").exit_code == 0
    added = map(json.loads, log.read_text().removeprefix(before).splitlines())
    assert sorted((record["seed"], record["version"]) for record in added) == [(0, "1.1.0"), (1, "1.1.0")]


def test_a_corpus_s_log_resumes_with_that_corpus_alone(tmp_path, server_url):
    log = copy_of("corpus_episodes.jsonl", tmp_path)
    # As if the task had not been corrected since.
    log.write_text(log.read_text().replace('"1.0.0"', '"1.1.0"'))
    run, logged = ["run", *CORPUS, "--episodes", 2, "--out", log], len(list(read_log(log)))
    assert invoke(*run, "--corpus", FILES / "corpus").exit_code == 0
    assert len(list(read_log(log))) == logged
    assert invoke(*run, "--url", server_url("code_review")).exit_code == 0
    # One of the two requests is correct in any corpus, so approving it is the same episode in both.
    [(_, again)] = list(read_log(log))[logged:]
    assert (again.format, again.data) == (2, None) and again.tags["bug"] != "none"
