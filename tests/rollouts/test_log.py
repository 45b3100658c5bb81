import asyncio
import json

import pytest

from shipgym.errors import UsageError
from shipgym.rollouts.episode import Job, play
from shipgym.rollouts.log import LogWriter, read_log
from shipgym.rollouts.replay import first_difference
from shipgym.rollouts.sessions import LocalSession
from shipgym.rollouts.summary import summarise
from toy import Crashes, Toy, add


def record_of(environment):
    return asyncio.run(play(LocalSession(environment), Job("toy", "1", "expert", "low", 0), add))


def test_a_failed_episode_has_an_error_and_no_score():
    line = json.loads(record_of(Crashes()).to_line())
    assert "EnvironmentFault" in line["error"] and "score" not in line and "return" not in line


def test_failures_are_counted_and_left_out_of_the_mean():
    [summary] = summarise([record_of(Toy()), record_of(Crashes())])
    assert (summary.episodes, summary.failed, summary.mean_score) == (2, 1, 1.0)


@pytest.mark.parametrize("last, kept", [(5, 1), (40, 1), (-1, 2)])
def test_a_cut_line_is_dropped_and_a_whole_one_kept(tmp_path, last, kept):
    path, line = tmp_path / "log.jsonl", record_of(Toy()).to_line()
    path.write_text(line + line[:last])
    assert len(list(read_log(path))) == kept
    with LogWriter(path) as log:
        log.append(record_of(Toy()))
    assert path.read_text() == line * (kept + 1)


def test_a_log_saved_on_windows_reads_the_same(tmp_path):
    record, path = record_of(Toy()), tmp_path / "log.jsonl"
    path.write_text(record.to_line() + "\n", encoding="utf-8-sig", newline="\r\n")
    assert list(read_log(path)) == [(1, record)]


def test_a_later_format_is_refused_by_line(tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_text(record_of(Toy()).to_line().replace('"format":2', '"format":3'))
    with pytest.raises(UsageError, match=r"line 1: .*format"):
        list(read_log(path))


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"rewards": [0.5]}, "step 1 paid 1.0"),
        ({"score": 0.5}, "the log has 0.5"),
        ({"version": "0"}, "version 0"),
        ({"seed": 1}, "step 1 paid 0.0"),
        ({"actions": [{"number": "x"}]}, "malformed"),
        ({"actions": [], "rewards": []}, "score and return are None"),
    ],
)
def test_replay_finds_each_alteration(change, cause):
    record = record_of(Toy())
    assert first_difference(Toy(), record) is None
    assert cause in first_difference(Toy(), record.model_copy(update=change))


def test_an_older_episode_repeats_or_names_the_corrections_since():
    environment = Toy()
    environment.task_named("low").corrected("1.1.0", "Sums.").corrected("1.2.0", "Signs.")
    record = record_of(Toy()).model_copy(update={"version": "1.1.0"})
    assert first_difference(environment, record) is None
    found = first_difference(environment, record.model_copy(update={"rewards": [0.5]}))
    assert "step 1 paid" in found and found.endswith("since corrected. Version 1.2.0: Signs.")
