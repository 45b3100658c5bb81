import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from analysis.logs import episode, write
from shipgym.cli.main import app
from shipgym.errors import UsageError


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shipgym(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False).stdout


def test_curves_reads_the_usual_folder_and_writes_the_usual_picture(tmp_path):
    write(tmp_path / "phase2_checkpoints/easy_ep30.json", json.dumps({"rewards": [*range(30), None]}))
    document = json.loads(shipgym("curves --json"))
    expected = {"name": "easy", "points": 30, "first_mean": 4.5, "last_mean": 24.5, "verdict": "improved"}
    assert expected.items() <= document["curves"][0].items()
    assert document["curves"][0]["interval"] == pytest.approx([29, 29])
    assert "1 missing" in document["warnings"][0] and (tmp_path / "reward_curve.png").exists()


def test_unnamed_logs_can_be_averaged_beside_a_baseline(tmp_path):
    for number in (1, 2):
        write(tmp_path / f"{number}.csv", f"reward\n{number}\n{number}\n")
    write(tmp_path / "base.jsonl", [episode(0, 3, policy="expert")])
    table = shipgym("curves 1.csv 2.csv --as-task easy --baseline base.jsonl --out a.svg")
    assert "easy 2 2 1.500 1.500 - - too short" in " ".join(table.split())
    assert "expert  3.00" in (tmp_path / "a.svg").read_text()


def test_a_log_of_failures_alone_is_reported(tmp_path):
    write(tmp_path / "a.jsonl", [episode(0, None, error="lost")])
    [curve] = json.loads(shipgym("curves a.jsonl --out a.svg --json"))["curves"]
    assert (curve["points"], curve["failed"], curve["first_mean"]) == (0, 1, None)


def test_compare_pairs_seeds_and_so_finds_a_small_gain(tmp_path):
    scores = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 5.0]
    gains = [0.02] * 7 + [0]
    write(tmp_path / "a.jsonl", [episode(seed, score) for seed, score in enumerate([*scores, 9])])
    better = [episode(seed, scores[seed] + gains[seed], policy="new") for seed in reversed(range(8))]
    write(tmp_path / "b.jsonl", [*better, better[-1], episode(8, None, policy="new", error="lost")])
    [result] = json.loads(shipgym("compare a.jsonl b.jsonl --json"))["comparisons"]
    assert (result["seeds"], result["verdict"]) == (8, "B is better")
    assert result["interval"] == pytest.approx([0.01159, 0.02341], abs=1e-5)
    assert result["probability_of_improvement"] == 7.5 / 8
    assert result["a"]["interquartile_mean"] == pytest.approx(0.35)
    assert (result["a"]["unpaired_seeds"], result["b"]["failed"]) == (1, 1)
    assert "A is better" in shipgym("compare b.jsonl a.jsonl")


@pytest.mark.parametrize(
    ("command", "cause", "remedy"),
    [
        ("compare a.jsonl v2.jsonl", "versions 1 and 2", "--mix-versions"),
        ("compare a.jsonl both.jsonl", "several policies: learner, new", "--policy-b new"),
        ("compare a.jsonl test.jsonl", "split=test is only in B", None),
        ("compare a.jsonl later.jsonl", "no seed that both finished", None),
        ("curves a.jsonl --out a.gif", "png, .svg, .pdf", None),
        ("curves a.jsonl --task hard", "They have: easy", None),
        ("curves", "phase2_checkpoints does not exist", None),
    ],
)
def test_what_cannot_be_done_is_refused(tmp_path, command, cause, remedy):
    write(tmp_path / "a.jsonl", [episode(0, 1)])
    write(tmp_path / "v2.jsonl", [episode(0, 1, version="2")])
    write(tmp_path / "both.jsonl", [episode(0, 1), episode(0, 1, policy="new")])
    write(tmp_path / "test.jsonl", [episode(0, 1, options={"split": "test"})])
    write(tmp_path / "later.jsonl", [episode(1, 1)])
    with pytest.raises(UsageError, match=cause):
        shipgym(command)
    if remedy:
        assert "too few seeds" in shipgym(f"{command} {remedy}")


def test_the_interval_is_light_and_the_commands_need_no_openenv(tmp_path):
    write(tmp_path / "a.jsonl", [episode(0, 1)])
    script = """
import sys
from shipgym.analysis import mean_interval
assert not {"pandas", "matplotlib"} & set(sys.modules)
from shipgym.cli.main import app
app(["curves", "a.jsonl", "--out", "a.svg"], standalone_mode=False)
app(["compare", "a.jsonl", "a.jsonl"], standalone_mode=False)
assert not {"openenv", "shipgym.core"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
