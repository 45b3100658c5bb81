"""A run that meets a dead server, a second run or a torn log."""

import json

import pytest

from rollouts.stand_in import call, model
from shipgym.rollouts.log import LogWriter, read_log
from support import invoke, serving


def test_a_run_stops_when_its_server_dies_and_a_resumed_one_counts_no_failure(endpoint, server_url, tmp_path):
    log = tmp_path / "log.jsonl"
    run = ["run", "log_triage", "--task", "single_crash", *model(endpoint, 60), "--out", log, "--json"]
    with serving("log_triage") as (process, url):

        def kill_midway(request):
            if len(endpoint.requests) >= 10:
                process.kill()
            return call("ignore", "{}")

        endpoint.answer = kill_midway
        stopped = invoke(*run, "--url", url)
    failed = sum(record.error is not None for _, record in read_log(log))
    assert 0 < failed <= 15 and "were not played" in str(stopped.exception)
    [summary] = json.loads(invoke(*run, "--url", server_url("log_triage")).stdout)["tasks"]
    assert (summary["episodes"], summary["failed"]) == (60, 0)
    assert json.loads(invoke("replay", log, "--json").stdout) == {
        "episodes": 60,
        "failed": failed,
        "differences": [],
    }


def test_episodes_that_always_fail_do_not_keep_a_run_from_the_rest(run, endpoint):
    endpoint.answer = lambda request: (400, {"error": "No."})
    for _ in range(2):
        _, records = run(*model(endpoint, 16), "--concurrency", 1)
    assert [record.seed for record in records] == list(range(16))


def test_a_second_run_on_one_log_is_refused(run):
    with LogWriter(run.log):
        assert "Another run is writing" in str(invoke(*run.arguments).exception)
    assert len(run("--episodes", 2)[1]) == 2


@pytest.mark.parametrize("ending", [b"", b"\n", b"\r\n\r\n", b"\0\0\0", "é".encode()[:1]])
def test_a_torn_last_line_does_not_block_resuming(run, ending):
    run("--episodes", 2)
    whole = run.log.read_bytes()
    run.log.write_bytes(whole[: whole.rindex(b'"policy":"') + 12] + ending)
    run("--episodes", 2)
    assert sorted(run.log.read_bytes().splitlines()) == sorted(whole.splitlines())


def test_a_file_that_is_no_log_is_left_as_it_was(run):
    run.log.write_text("my notes")
    assert "line 1: not an episode" in str(invoke(*run.arguments).exception)
    assert run.log.read_text() == "my notes"
