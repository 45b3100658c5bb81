import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from analysis.logs import edited, episode, write
from shipgym.cli.main import app, main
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
from shipgym.cli.main import app, main
app(["curves", "a.jsonl", "--out", "a.svg"], standalone_mode=False)
app(["compare", "a.jsonl", "a.jsonl"], standalone_mode=False)
assert not {"openenv", "shipgym.core"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def comparison(arguments):
    [result] = json.loads(shipgym(f"compare {arguments} --json"))["comparisons"]
    return result


def test_compare_sets_one_sampling_against_another(tmp_path):
    plain, hot = {"mode": "tools"}, {"mode": "tools", "temperature": 1.0}
    a = [edited(episode(seed, 0.75), sampling=plain) for seed in range(5)]
    b = [edited(episode(seed, 0.25), sampling=hot) for seed in range(5)]
    for name, lines in (("a", a), ("b", b), ("both", a + b)):
        write(tmp_path / name, lines)
    with pytest.raises(UsageError, match=r"B holds several samplings.*--sampling-b"):
        comparison("a both")
    with pytest.raises(UsageError, match="no sampling 'top_k=1'"):
        comparison("a both --sampling-b top_k=1")
    for arguments in ("a b", "both both --sampling-a mode=tools --sampling-b temperature=1.0"):
        result = comparison(arguments)
        assert (result["difference"], result["b"]["sampling"]) == (-0.5, "mode=tools temperature=1.0")


@pytest.mark.parametrize("options", [{}, {"split": "test"}])
@pytest.mark.parametrize(
    ("header", "row"), [("seed,score", "{0},{1}"), ("task,seed,score", "easy,{0}.0,{1}")]
)
def test_compare_pairs_a_table_with_an_episode_log(tmp_path, header, row, options):
    write(tmp_path / "a.jsonl", [episode(seed, seed, options=options) for seed in range(6)])
    write(tmp_path / "b.csv", [f"{header}\n", *(row.format(n, n + 0.5) + "\n" for n in range(5, 0, -1))])
    for arguments, difference in (("a.jsonl b.csv", 0.5), ("b.csv a.jsonl", -0.5)):
        result = comparison(arguments)
        assert (result["task"], result["seeds"], result["difference"]) == ("easy", 5, difference)


def test_a_table_that_could_be_of_either_task_is_not_paired(tmp_path):
    write(tmp_path / "a.jsonl", [episode(0, 1), episode(0, 1, task_name="hard")])
    write(tmp_path / "b.csv", "seed,score\n0,1\n")
    with pytest.raises(UsageError, match="any of: toy easy, toy hard"):
        comparison("a.jsonl b.csv")


def test_every_mean_is_shown_with_what_it_leaves_out(tmp_path):
    failures = [episode(seed, None, error="lost") for seed in (1, 2, 3)]
    write(tmp_path / "a.jsonl", [episode(0, 1), *failures, episode(4, None), episode(3, 1)])
    table = " ".join(shipgym("curves a.jsonl --baseline a.jsonl --out a.svg").split())
    assert "verdict failed missing" in table and "too short 2 1" in table
    assert (tmp_path / "a.svg").read_text().count("1.00, 2 failed, 1 missing</text>") == 2
    assert "A learner 1.000 1.000 2 1 0" in " ".join(shipgym("compare a.jsonl a.jsonl").split())


def test_control_characters_in_labels_do_not_reach_the_terminal(tmp_path, monkeypatch):
    label, spelled = "a\x1b[2J\x9b\n\u202eb", r"a\x1b[2J\x9b\n\u202eb"
    write(tmp_path / "a.jsonl", [episode(0, 1, task_name=label), episode(1, None, task_name=label)])
    shown = CliRunner().invoke(app, ["curves", "a.jsonl", "--out", "\x1bc.svg"])
    assert spelled in shown.stdout and spelled in shown.stderr and "\x1b" not in shown.output
    for path in ("a.jsonl", label * 99):
        monkeypatch.setattr(sys, "argv", ["shipgym", "curves", path, "--task", "other"])
        with pytest.raises(SystemExit) as stopped:
            main()
        assert spelled in stopped.value.code and stopped.value.code.isprintable()
