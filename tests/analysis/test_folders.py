import json

import pytest

from analysis.logs import read, write
from shipgym.errors import UsageError


def checkpoint(folder, task, episodes):
    document = {"task_id": "crash", "episode": episodes, "rewards": list(range(episodes))}
    return write(folder / f"{task}_ep{episodes}.json", json.dumps(document))


def test_each_task_is_read_from_its_highest_checkpoint(tmp_path):
    for task, episodes in (("crash", 9), ("crash", 10), ("crash_v2", 5)):
        checkpoint(tmp_path, task, episodes)
    runs, warnings = read(tmp_path)
    assert {run.subject.task: len(run.values) for run in runs} == {"crash": 10, "crash_v2": 5}
    assert not warnings


@pytest.mark.parametrize("kept", [0, 50])
def test_a_cut_checkpoint_falls_back_to_the_one_before(tmp_path, kept):
    checkpoint(tmp_path, "crash", 10)
    newest = checkpoint(tmp_path, "crash", 20)
    write(newest, newest.read_text()[:kept])
    [run], warnings = read(tmp_path)
    assert len(run.values) == 10 and "crash_ep20.json is cut off" in warnings


def test_a_trainer_folder_gives_its_latest_training_steps(tmp_path):
    history = [
        {
            "step": 1,
            "reward": 0.5,
            "reward_std": 0.1,
            "rewards/format/mean": 0.2,
            "frac_reward_zero_std": 0.25,
        },
        {"step": 2, "reward": None},
        {"step": 2, "eval_reward": 9},
        {"step": 3, "reward": 0.7, "rewards/format/mean": 0.4, "frac_reward_zero_std": None},
        {"step": 3, "train_loss": 0},
    ]
    for number, rows in ((9, history[:1]), (10, history)):
        write(tmp_path / f"grpo/checkpoint-{number}/trainer_state.json", json.dumps({"log_history": rows}))
    write(tmp_path / "grpo/checkpoint-10/tokenizer.json", "not a log")
    [run], _ = read(tmp_path)
    assert (run.subject.task, list(run.x), list(run.values), run.missing) == ("grpo", [1, 3], [0.5, 0.7], 1)
    assert (list(run.parts["format"]), list(run.zero_variance)) == ([0.2, 0.4], [0.25])
    assert read(tmp_path, column="eval_reward")[0][0].values == [9]


def test_other_files_in_a_folder_are_skipped_but_a_named_one_is_not(tmp_path):
    config = write(tmp_path / "config.json", '{"layers": [2, 3]}')
    with pytest.raises(UsageError, match="No reward log"):
        read(tmp_path)
    table = write(tmp_path / "easy_results.csv", "episode,reward,steps\n1,0.5,3\n")
    [run], warnings = read(tmp_path, table)
    assert run.subject.task == "easy" and "config.json" in warnings
    with pytest.raises(UsageError, match="no reward column"):
        read(table, config)
