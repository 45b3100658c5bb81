import json

import pytest

from analysis.logs import read, write
from shipgym.errors import UsageError

REWARDS = [0.5, -1.25, 1200.5]
CLEAN = "episode,reward,steps\n1,0.5,7\n2,-1.25,7\n3,1200.5,7\n"
RECORDS = [{"step": step, "reward": reward} for step, reward in enumerate(REWARDS, 1)]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)

SAME_REWARDS = {
    "clean.csv": CLEAN,
    "windows.csv": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "german.csv": "sep=;\nepisode;reward\n1;0,5\n2;-1,25\n3;1.200,5\n",
    "tabs.tsv": CLEAN.replace(",", "\t"),
    "spaces.txt": CLEAN.replace(",", "  "),
    "title.csv": "Reward log, exported today,\n,,\n" + CLEAN,
    "blank_rows.csv": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "case.csv": CLEAN.replace("episode,reward", " EPISODE , Reward "),
    "typed.csv": 'episode,reward\n1, +.5\n2,\N{MINUS SIGN}1.25\n3,"1,200.5"\n',
    "trailing_delimiter.csv": CLEAN.replace("7\n", "7,\n"),
    "total.csv": "reward,note\n0.5,\n-1.25,\n1200.5,\n1199.75,Total\n",
    "unlabelled_total.csv": CLEAN + ",1199.75,21\n",
    "newest_first.csv": "episode,reward\n3,1200.5\n2,-1.25\n1,0.5\n",
    "one_column.csv": "reward\n0,5\n-1,25\n1200,5\n",
    "units.csv": "reward,time\n-,(s)\n0.5,1\n-1.25,2\n1200.5,3\n",
    "padded_steps.csv": "step,reward\n1.000,0.5\n2.000,-1.25\n3.000,1200.5\n",
    "cut.csv": CLEAN + "4,0.",
    "dashes.csv": "Step,Reward - mean,Reward - std\n1,0.5,9\n2,-1.25,9\n3,1200.5,9\n",
    "chart.csv": "a - reward,note,Step\n0.5,x,1\n-1.25,x,2\n1200.5,x,3\n",
    "verl.log": "\n".join(f"step:{n} - critic/rewards/mean:{r} - mfu:1" for n, r in enumerate(REWARDS, 1)),
    "tensorboard.csv": "Wall time,Step,Value\n9,1,0.5\n9,2,-1.25\n9,3,1200.5\n",
    "list.json": json.dumps(REWARDS),
    "records.json": json.dumps(RECORDS, indent=2),
    "nested.json": json.dumps({"losses": [1, 2], "train": {"Rewards": REWARDS}}),
    "pandas.json": json.dumps({"reward": dict(enumerate(REWARDS))}),
    "strings.json": json.dumps({"rewards": list(map(str, REWARDS))}),
    "records.jsonl": LINES,
    "cut.jsonl": LINES + '{"step": 4, "reward": 0.',
}


@pytest.mark.parametrize("name", SAME_REWARDS)
def test_every_way_to_save_a_log_gives_the_same_rewards(tmp_path, name):
    [run], _ = read(write(tmp_path / name, SAME_REWARDS[name]))
    assert (list(run.x), list(run.values), run.missing) == ([1, 2, 3], REWARDS, 0)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "episode;reward\n1;1,234\n2;5,678\n", "line 2: '1,234'.*--decimal"),
        ("a.csv", "episode;reward\n1;0,5\n2;0,25\n3;0.5\n", "line 4: '0.5'.*decimal comma"),
        ("a.csv", "episode,reward\n1,0,5\n2,0,7\n", "line 2 has more cells"),
        ("a.csv", "episode,reward\n1,0.5\n\n2,oops\n", "line 4: 'oops'"),
        ("a.csv", "step,reward\n" + "1,1\n2,2\n" * 9, "line 4: step goes back"),
        ("a.csv", "step,reward,loss\n1,1,9\nstep,loss,reward\n2,9,2\n", "line 3 is a different header"),
        ("a.csv", "train_reward,eval_reward\n1,2\n", "train_reward, eval_reward.*--column"),
        ("a.csv", "reward,reward\n1,2\n", "Rename"),
        ("a.csv", "loss,lr\n1,2\n", "--column from: loss, lr"),
        ("a.csv", "", "empty"),
        ("a.csv", CLEAN.encode("utf-16"), "UTF-8"),
        ("a.csv", CLEAN.encode("utf-16-le"), "UTF-8"),
        ("a.json", '{"a": {"rewards": [1]}, "b": {"rewards": [2]}}', "a.rewards, b.rewards.*--column"),
        ("a.json", '{"rewards": [1, true]}', "record 2: 'True'"),
        ("a.json", '{"rewards": [1,\n2,', "line 2.*cut off"),
        ("a.jsonl", '{"reward": 1}\n{"reward": 2,}\n', "line 2.*invalid"),
        ("a.jsonl", '{"reward": 1}\nnonsense\n{"reward": 2}\n', "line 2"),
    ],
)
def test_a_doubtful_file_gets_a_message_that_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(UsageError, match=cause):
        read(write(tmp_path / name, content))


def test_options_settle_what_a_file_leaves_open(tmp_path):
    table = write(tmp_path / "a.csv", "train_reward;eval_reward\n1;1,234\n")
    assert read(table, column="Eval Reward", decimal="comma")[0][0].values == [1.234]
    assert read(table, column="eval_reward", decimal="point")[0][0].values == [1234]
    document = write(tmp_path / "a.json", '{"a": {"rewards": [1]}, "b": {"rewards": [2]}}')
    assert read(document, column="b.rewards")[0][0].values == [2]


def test_missing_values_are_counted_and_are_not_zero(tmp_path):
    [run], warnings = read(write(tmp_path / "a.csv", "episode,reward\n1,4\n2,\n3,#N/A\n4,inf\n5,6\n"))
    assert (list(run.x), list(run.values), run.missing) == ([1, 5], [4, 6], 3)
    assert "3 missing of 5" in warnings


def test_a_last_reward_that_may_be_cut_is_pointed_out(tmp_path):
    [run], warnings = read(write(tmp_path / "a.csv", "episode,reward\n1,4\n2,5"))
    assert list(run.values) == [4, 5] and "may be cut" in warnings


def test_tasks_and_seeds_in_a_table_are_kept_apart(tmp_path):
    rows = [f"{task},{seed},{step},{seed + step}\n" for task in "ab" for step in (1, 2) for seed in (10, 20)]
    runs, _ = read(write(tmp_path / "a.csv", ["task,seed,step,reward\n", *rows]))
    expected = [(task, values) for task in "ab" for values in ([11, 12], [21, 22])]
    assert [(run.subject.task, list(run.values)) for run in runs] == expected


def test_a_monitor_file_names_its_environment(tmp_path):
    content = '#{"t_start": 1.5, "env_id": "Hopper-v4"}\nr,l,t\n2.5,9,0.1\n3.5,9,0.2\n'
    [run], _ = read(write(tmp_path / "0.monitor.csv", content))
    assert (run.subject.task, list(run.values)) == ("Hopper-v4", [2.5, 3.5])


@pytest.mark.parametrize(
    ("name", "content", "steps"),
    [
        ("a.csv", "epoch,reward\n1,0.5\n1.125,1\n1.250,2\n", [1, 1.125, 1.25]),
        ("a.csv", "epoch;reward\n1;0,5\n1,125;1\n1,250;2\n", [1, 1.125, 1.25]),
        ("a.jsonl", '{"epoch": "1", "reward": 1}\n{"epoch": "1.125", "reward": 2}\n', [1, 1.125]),
        ("a.csv", "step;reward\n800;0,5\n1.600;1\n", [800, 1600]),
        ("a.csv", 'step,reward\n800,0.5\n"1,600",1\n', [800, 1600]),
    ],
)
def test_a_step_has_the_decimal_mark_of_its_file(tmp_path, name, content, steps):
    [run], _ = read(write(tmp_path / name, content))
    assert list(run.x) == steps


def test_a_step_that_could_be_either_number_is_asked_about(tmp_path):
    with pytest.raises(UsageError, match=r"line 3: '1\.125' in epoch.*--decimal"):
        read(write(tmp_path / "a.csv", "epoch;reward\n1;4\n1.125;5\n"))
