import json

import pytest

from analysis.logs import edited, episode, read, write
from shipgym.errors import UsageError


def test_the_return_or_the_score_is_read_with_the_parts(tmp_path):
    lines = [
        episode(0, 0.6, score=0.5, reward_parts={"work": 0.6}),
        episode(1, 0.9, score=1, reward_parts={"work": 1, "fine": -0.1}),
    ]
    log = write(tmp_path / "log.jsonl", lines)
    [run], _ = read(log)
    assert list(run.values) == [0.6, 0.9]
    assert {name: list(part) for name, part in run.parts.items()} == {"work": [0.6, 1], "fine": [0, -0.1]}
    assert list(read(log, column="score")[0][0].values) == [0.5, 1]


@pytest.mark.parametrize(
    "other", [{"env": "b"}, {"task_name": "b"}, {"policy": "b"}, {"version": "2"}, {"options": {"steps": 5}}]
)
def test_different_subjects_are_never_merged(tmp_path, other):
    lines = [episode(0, 1), episode(0, 2, **other), episode(1, 3, options={"view": "text"})]
    runs, _ = read(write(tmp_path / "log.jsonl", lines))
    assert [list(run.values) for run in runs] == [[1, 3], [2]]


def test_failed_episodes_are_counted_and_keep_their_place(tmp_path):
    lines = [episode(0, 1), episode(1, None, error="timeout"), episode(2, None), episode(3, 2)]
    [run], warnings = read(write(tmp_path / "log.jsonl", lines))
    assert (list(run.x), list(run.values), run.failed, run.missing) == ([1, 4], [1, 2], 1, 1)
    assert "1 failed and 1 missing of 4" in warnings


def test_a_line_cut_at_any_byte_is_skipped(tmp_path):
    last = episode(1, -2.5, actions=[{"note": "café"}], reward_parts={"work": 1e-7}).encode()
    for kept in range(1, len(last) - 1):
        [run], warnings = read(write(tmp_path / "log.jsonl", episode(0, 1).encode() + last[:kept]))
        assert list(run.values) == [1] and "line 2 is cut off" in warnings


@pytest.mark.parametrize("line", ["nonsense\n", episode(1, 1).replace('"format":2', '"format":3')])
def test_a_line_that_is_no_episode_is_named(tmp_path, line):
    with pytest.raises(UsageError, match="line 2: not an episode"):
        read(write(tmp_path / "log.jsonl", [episode(0, 1), line, episode(2, 1)]))


@pytest.mark.parametrize(
    "save",
    [
        lambda records: "\ufeff" + "\r\n\r\n".join(map(json.dumps, records)),
        lambda records: "\n".join(json.dumps(r, sort_keys=True, separators=(",", ":")) for r in records),
        lambda records: "\n".join(json.dumps(record, indent=2) for record in records),
        json.dumps,
    ],
)
def test_a_log_saved_in_another_layout_reads_the_same(tmp_path, save):
    records = [json.loads(episode(seed, seed / 2)) for seed in range(3)]
    [run], _ = read(write(tmp_path / "log.jsonl", save(records)))
    assert (run.subject.policy, list(run.values)) == ("learner", [0, 0.5, 1])


def test_the_fields_of_an_action_are_not_taken_for_the_episodes(tmp_path):
    actions = [{"a": [], "return": 7, "score": 7}]
    lines = [episode(0, 1, actions=actions), episode(1, None, actions=actions, error="lost")]
    [run], _ = read(write(tmp_path / "log.jsonl", lines))
    assert (list(run.values), run.failed) == ([1], 1)


def test_a_second_run_appended_to_a_log_is_pointed_out(tmp_path):
    lines = [episode(seed, 1) for seed in (0, 0, 1, 1)]
    assert not read(write(tmp_path / "log.jsonl", lines))[1]
    assert "seed 0 again at episode 5" in read(write(tmp_path / "log.jsonl", lines * 2))[1]


def test_samplings_are_kept_apart_by_whatever_they_set(tmp_path):
    samplings = [
        {"mode": "tools"},
        {"mode": "tools", "temperature": None, "extra": {"stop": [], "thinking": {}}},
        {"mode": "tools", "temperature": 0.0},
        {"mode": "tools", "extra": {"top_k": 5, "thinking": {"on": False}}},
        {"extra": {"thinking": {"on": False}, "top_k": 5}, "mode": "tools"},
    ]
    lines = [edited(episode(seed, seed), sampling=each) for seed, each in enumerate(samplings)]
    runs, _ = read(write(tmp_path / "log.jsonl", lines))
    assert {run.subject.sampling: list(run.values) for run in runs} == {
        "mode=tools": [0, 1],
        "mode=tools temperature=0.0": [2],
        "extra.thinking.on=False extra.top_k=5 mode=tools": [3, 4],
    }


def lost(seed, **fields):
    return edited(episode(seed, None, error="lost"), **fields)


def played(seed, **fields):
    return edited(episode(seed, 1), **fields)


@pytest.mark.parametrize(
    ("lines", "failed", "places"),
    [
        ([played(0), lost(1), played(2), lost(1), played(1)], 0, [1, 2, 3]),
        ([lost(0), played(0)], 0, [1]),
        ([lost(0), played(1), lost(0), lost(0)], 1, [1]),
        ([lost(0, options={"view": "text"}), played(0)], 1, [2]),
        ([lost(0, sample=0), played(0, sample=1), played(0, sample=2)], 1, [2, 3]),
        ([played(0, sample=0), lost(0, sample=1), played(0, sample=2), played(0, sample=1)], 0, [1, 2, 3]),
        ([lost(0), lost(0), played(0), played(0), played(1), played(1)], 2, [3, 4, 5, 6]),
    ],
    ids=["retried", "at once", "failed again", "other options", "other sample", "same sample", "in groups"],
)
def test_an_episode_has_failed_only_if_its_last_try_did(tmp_path, lines, failed, places):
    [run], _ = read(write(tmp_path / "log.jsonl", lines))
    assert (run.failed, run.missing, list(run.x)) == (failed, 0, places)


@pytest.mark.parametrize("before", [[], [episode(0, 1)]])
@pytest.mark.parametrize("ending", ["\n", "\r\n", ""])
def test_a_torn_line_is_skipped_wherever_it_is(tmp_path, before, ending):
    torn = episode(7, 7, policy="other")
    for kept in range(1, len(torn) - 1, 7):
        lines = [*before, torn[:kept] + ending, episode(1, 2), episode(2, 3)]
        [run], warnings = read(write(tmp_path / "log.jsonl", lines))
        # With no line break, the next episode is part of the torn line.
        assert list(run.seeds) == [0] * len(before) + [1] * bool(ending) + [2]
        assert f"line {len(before) + 1} is cut off" in warnings
