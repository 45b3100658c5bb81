"""The files are made up, in the layouts that the trainers write."""

import json
import shutil
from pathlib import Path

import pytest

from analysis.logs import read, write
from shipgym.analysis.curves import build_curves
from shipgym.analysis.judge import judge

FILES = Path(__file__).parent / "files"


def judged(path):
    return [judge(curve, [].append) for curve in build_curves(read(path)[0], warn=[].append)]


@pytest.mark.parametrize(
    ("name", "measure", "x_name", "last_x", "parts"),
    [
        ("verl-console.log", "critic/rewards/mean", "step", 24, []),
        ("trl-console.log", "reward", "epoch", 0.24, ["tests"]),
        ("prime-rl.csv", "reward/all/mean", "step", 24, ["quiz/match_reward", "quiz/length_reward"]),
        ("rllib-progress.csv", "episode_reward_mean", "training_iteration", 124, []),
    ],
)
def test_a_trainers_total_is_read_against_its_step(name, measure, x_name, last_x, parts):
    [run], warnings = read(FILES / name)
    assert (run.measure, run.x_name, run.x[-1], list(run.parts)) == (measure, x_name, last_x, parts)
    assert (len(run.values), run.values[0], run.values[-1], warnings) == (24, 0.053, 0.8, "")


def test_a_chart_has_a_run_for_each_column():
    runs, _ = read(FILES / "wandb-two-runs.csv")
    assert [(len(run.values), run.values[-1]) for run in runs] == [(24, 0.8), (24, 0.4)]


def test_a_charts_runs_may_differ_in_length_and_have_any_name(tmp_path):
    header = "train/global_step,max - 1 - _step,max - 1 - train/reward,b - _step,b - train/reward\n"
    runs, warnings = read(write(tmp_path / "a.csv", header + "10,0,0.5,0,0.1\n20,1,0.7,,\n"))
    assert [(list(run.x), list(run.values)) for run in runs] == [([10, 20], [0.5, 0.7]), ([10], [0.1])]
    assert runs[0].source.endswith("(run max - 1)") and not warnings


def test_a_run_with_no_mixed_groups_is_dead(tmp_path):
    alive = (FILES / "tinker.jsonl").read_text().replace('mixed": 0.0', 'mixed": 0.5')
    assert judged(FILES / "tinker.jsonl")[0].dead and not judged(write(tmp_path / "a.jsonl", alive))[0].dead


SAME_STEPS = {
    "verl.jsonl": '{{"step": {0}, "data": {{"critic/score/mean": 9, "critic/rewards/mean": {1}}}}}\n'
    '{{"step": {0}, "data": {{"val-core/quiz/reward/mean@1": 9}}}}\n',
    "verl.log": "\x1b[36m(Task pid=1)\x1b[0m step:{0} - val-core/quiz/reward/mean@1:9\n"
    "step:{0} - critic/returns/mean:9 - critic/rewards/mean:np.float64({1}) - perf/mfu:nan\n",
    "trl.out": " 5%|# | 1/20 [00:09]\r{{'grad_norm': 'nan', 'reward': '{1}', 'epoch': '{0}'}}\n"
    "{{'eval_reward': 9, 'epoch': {0}}}\n",
    "result.json": '{{"env_runners": {{"episode_return_mean": {1}}}, "training_iteration": {0}, '
    '"evaluation": {{"env_runners": {{"episode_return_mean": 9}}}}}}\n',
    "history.jsonl": '{{"_step": 9{0}, "train/global_step": {0}, "train/reward": {1}, "eval/reward": 9}}\n',
}


@pytest.mark.parametrize("name", SAME_STEPS)
def test_evaluations_and_other_numbers_are_not_taken_for_the_total(tmp_path, name):
    lines = [SAME_STEPS[name].format(step, step / 4) for step in (1, 2)]
    [run], warnings = read(write(tmp_path / name, lines))
    assert (list(run.x), list(run.values), warnings) == ([1, 2], [0.25, 0.5], "")


def test_steps_that_share_a_rounded_epoch_are_judged_one_by_one(tmp_path):
    lines = [f"{{'reward': {n}, 'reward_std': 1, 'epoch': 0.0{n // 10}}}\n" for n in range(30)]
    assert judged(write(tmp_path / "a.log", lines))[0].verdict == "improved"


def test_a_folder_gives_its_console_logs_and_skips_other_output(tmp_path):
    shutil.copy(FILES / "verl-console.log", tmp_path)
    write(tmp_path / "debug.log", "loading the reward model, please wait\nready, set, go\n")
    write(tmp_path / "binary.log", b"\xff\x00")
    [run], warnings = read(tmp_path)
    assert len(run.values) == 24 and "debug.log" in warnings and "binary.log" in warnings


def test_a_resumed_log_is_one_run():
    [run], warnings = read(FILES / "resumed.jsonl")
    assert list(run.x) == list(range(1, 41)) and "line 25: step goes back to 21" in warnings
    assert judged(FILES / "resumed.jsonl")[0].verdict == "improved"


LAYOUTS = {
    "a.csv": ("step,reward,loss\n", "{0},{1},1\n"),
    "a.jsonl": ("", '{{"step": {0}, "reward": {1}}}\n'),
    "verl.log": ("", "step:{0} - critic/rewards/mean:{1}\n"),
    "trl.log": ("", "{{'loss': 1, 'reward': {1}, 'epoch': {0}}}\n"),
}


def log_of(folder, name, *stretches):
    """The rewards of each stretch are its number."""
    header, row = LAYOUTS[name]
    rows = [row.format(step, number) for number, steps in enumerate(stretches) for step in steps]
    return write(folder / name, [header, *rows])


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_resumed_run_loses_all_that_came_after_its_checkpoint(tmp_path, name):
    [run], warnings = read(log_of(tmp_path, name, range(1, 9), [3, 4, 5], [4]))
    assert (list(run.x), list(run.values)) == ([1, 2, 3, 4], [0, 0, 1, 2]) and "resumed" in warnings


def test_a_trainer_that_repeats_one_step_has_resumed(tmp_path):
    [run], _ = read(log_of(tmp_path, "verl.log", [1, 2], [2, 3]))
    assert list(run.values) == [0, 1, 1]


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_restart_begins_another_run(tmp_path, name):
    runs, warnings = read(log_of(tmp_path, name, [1, 2], [1, 2, 3]))
    assert [list(run.values) for run in runs] == [[0, 0], [1, 1, 1]] and "another run" in warnings


def test_an_abandoned_start_does_not_shorten_the_mean(tmp_path):
    lines = [json.dumps({"task": "easy", "step": step, "reward": step}) + "\n" for step in (1, 2, 1, 2, 3)]
    assert [curve.points for curve in judged(write(tmp_path / "a.jsonl", lines))] == [2, 3]


@pytest.mark.parametrize(
    ("name", "torn"),
    [("a.csv", "3,0."), ("a.jsonl", '{"step": 3, "reward": '), ("trl.log", "{'loss': 1, 'reward': 0.")],
)
def test_the_line_torn_by_a_crash_is_skipped(tmp_path, name, torn):
    header, row = LAYOUTS[name]
    lines = [header, row.format(1, 1), row.format(2, 2), torn + "\n", row.format(3, 3)]
    [run], warnings = read(write(tmp_path / name, lines))
    assert list(run.values) == [1, 2, 3] and "is cut off" in warnings


def test_a_printed_reward_that_may_be_cut_is_not_read(tmp_path):
    log = write(tmp_path / "a.log", "step:1 - critic/rewards/mean:0.5\nstep:2 - critic/rewards/mean:0.")
    [run], warnings = read(log)
    assert list(run.values) == [0.5] and "line 2 is cut off" in warnings
