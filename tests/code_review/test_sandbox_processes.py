"""The fork server's life: many callers, kills from outside, and what it leaves behind."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from uuid import uuid4

import pytest

from code_review.sandbox import Sandbox, missing_confinement
from code_review.sandbox.worker import limits
from shipgym.errors import EnvironmentFault

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

ENDLESS = "sum(range(10**15))"
CALLER = f"""
from code_review.sandbox import shared_sandbox
shared_sandbox().execute("", None)
input("started\\n")
shared_sandbox().execute("{ENDLESS}", None)
"""


@pytest.fixture
def sandbox():
    with closing(Sandbox()) as sandbox:
        assert works(sandbox)
        wait_until(lambda: not children(server_of(sandbox), zombies=True))
        yield sandbox


@pytest.fixture
def pool():
    with ThreadPoolExecutor(128) as pool:
        yield pool


def works(sandbox):
    return sandbox.execute("", "1 + 1") == "2"


def server_of(sandbox):
    return sandbox._server._process.pid


def status(pid):
    """The fields of /proc/PID/status, or none if the process is gone."""
    with suppress(OSError):
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        return {name: text.strip() for name, _, text in (line.partition(":") for line in lines)}
    return {}


def is_alive(pid):
    return status(pid).get("State", "Z")[0] != "Z"


def children(parent, zombies=False):
    pids = (int(path.name) for path in Path("/proc").glob("[0-9]*"))
    return [pid for pid in pids if status(pid).get("PPid") == str(parent) and (zombies or is_alive(pid))]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def freeze_child(server):
    """Stop the server's one child once it is confined, so that it cannot end by its own limit."""
    (child,) = wait_until(lambda: children(server))
    wait_until(lambda: status(child)["Seccomp_filters"] != status(server)["Seccomp_filters"])
    os.kill(child, signal.SIGSTOP)
    return child


def test_many_callers_each_get_their_own_answer(sandbox, pool):
    runs = pool.map(lambda number: sandbox.run_cases(f"n = {number}", ["n"]), range(256))
    assert [run.outcomes[0].values for run in runs] == [(str(number),) for number in range(256)]
    wait_until(lambda: not children(server_of(sandbox), zombies=True))


def test_a_stuck_child_holds_up_nobody_and_killing_it_is_a_fault(sandbox, pool):
    stuck = pool.submit(sandbox.run_cases, "", [ENDLESS])
    child = freeze_child(server_of(sandbox))
    assert works(sandbox)
    os.kill(child, signal.SIGKILL)
    with pytest.raises(EnvironmentFault):
        stuck.result()
    assert works(sandbox)


def test_a_killed_server_is_a_fault_leaves_no_orphan_and_is_replaced(sandbox, pool):
    run = pool.submit(sandbox.run_cases, "", [ENDLESS])
    child = freeze_child(server_of(sandbox))
    os.kill(server_of(sandbox), signal.SIGKILL)
    with pytest.raises(EnvironmentFault, match="fork server died"):
        run.result()
    wait_until(lambda: not is_alive(child))
    assert works(sandbox)


def test_a_server_killed_between_runs_is_replaced_unnoticed(sandbox):
    server = server_of(sandbox)
    os.kill(server, signal.SIGKILL)
    wait_until(lambda: not is_alive(server))
    assert works(sandbox)
    assert not status(server)


def test_a_starved_run_is_a_fault_not_a_time_out(sandbox, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(EnvironmentFault, match="overloaded"):
        patch.setattr(limits, "STARVED_SECONDS", 0.3)
        sandbox.run_cases("", [ENDLESS])
    assert works(sandbox)


def test_a_killed_caller_leaves_no_orphan():
    command = [sys.executable, "-c", CALLER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as caller:
        caller.stdout.readline()
        (server,) = children(caller.pid)
        wait_until(lambda: not children(server))
        caller.stdin.write(b"\n")
        caller.stdin.flush()
        child = freeze_child(server)
        caller.kill()
    wait_until(lambda: not is_alive(server) and not is_alive(child))


def test_the_server_remembers_nothing_of_a_run(sandbox):
    secret = uuid4().hex
    assert sandbox.execute(f"solution = '{secret}'", "solution") == repr(secret)
    server = Path(f"/proc/{server_of(sandbox)}")
    memory = b""
    with (server / "mem").open("rb", buffering=0) as contents:
        for span, rights, *_ in map(str.split, (server / "maps").read_text().splitlines()):
            if rights.startswith("rw"):
                start, end = (int(address, 16) for address in span.split("-"))
                memory += os.pread(contents.fileno(), end - start, start)
    assert b"it used too much CPU time" in memory  # The search does find what the server knows.
    assert secret.encode() not in memory


def test_missing_confinement_names_the_cause(monkeypatch):
    assert missing_confinement() is None
    monkeypatch.setattr(sys, "path", [])
    assert "No module named" in missing_confinement()
