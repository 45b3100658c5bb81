"""Each limit holds, on files, listeners and processes that the tests set up themselves."""

import errno
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from code_review.sandbox import Outcome, Run, Sandbox, missing_confinement, shared_sandbox
from code_review.sandbox.worker import limits

NOT_RUN = Outcome((), None, ran=False)
OUT_OF_TIME = "it used too much CPU time"
# The filter says EPERM where Landlock would say EACCES, so this shows that the filter alone is enough.
REFUSED_BY_FILTER = f"PermissionError: [Errno {errno.EPERM}]"

MODULE = """\
import ctypes, os, signal, socket, threading, time

def spin():
    while True:
        pass

def spin_and_swallow():
    try:
        spin()
    except BaseException:
        return "finished"
"""


@pytest.fixture(scope="module")
def sandbox():
    if reason := missing_confinement():
        pytest.skip(reason)
    return shared_sandbox()


def value(sandbox, case):
    """The case's last value, once the next case has shown that the run goes on."""
    outcome, after = sandbox.run_cases(MODULE, [case, "1"]).outcomes
    assert after.values == ("1",)
    return outcome.values[-1]


def test_three_endless_loops_end_the_run(sandbox):
    run = sandbox.run_cases(MODULE, ["1\nspin()\n2", "spin_and_swallow()", "3", "spin()", "4"])
    expected = [("1", "times out", "times out"), ("times out",), ("3",), ("times out",)]
    assert run == Run((*(Outcome(values, None) for values in expected), NOT_RUN), OUT_OF_TIME)


def test_a_loop_that_cannot_be_interrupted_is_killed_and_finished_cases_survive(sandbox):
    run = sandbox.run_cases(MODULE, ["1", "sum(range(10**15))", "2"])
    assert run == Run((Outcome(("1",), None), Outcome(("times out",), None), NOT_RUN), OUT_OF_TIME)


def test_an_endless_module_is_stopped(sandbox):
    assert sandbox.run_cases(MODULE + "spin()", ["1"]) == Run((NOT_RUN,), OUT_OF_TIME)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("lock = threading.Lock()\nlock.acquire()\nlock.acquire()", "times out"),
        ("while True: time.sleep(60)", "times out"),
        ("threading.Event().wait(3600)", "False"),
        ("input()", "raises EOFError"),
        ("os.read(3, 1)", "b''"),
        ("signal.sigwait([signal.SIGUSR1])", "raises PermissionError"),
    ],
)
def test_code_cannot_block(sandbox, case, expected):
    assert value(sandbox, case) == expected


def test_unconfined_code_that_blocks_is_stopped_by_the_wall_clock(monkeypatch):
    monkeypatch.setattr(limits, "BLOCKED_SECONDS", 2)
    with closing(Sandbox(confined=False)) as unconfined:
        assert unconfined.run_cases(MODULE, ["signal.pause()"]).failure == "it waited for too long"


def test_a_sandbox_says_if_it_is_confined_and_that_cannot_be_changed(sandbox):
    assert sandbox.confined and not Sandbox(confined=False).confined
    with pytest.raises(AttributeError):
        sandbox.confined = False


def test_memory_is_limited(sandbox):
    assert value(sandbox, f"bytes({limits.MEMORY_BYTES})[0]") == "raises MemoryError"
    assert value(sandbox, "bytes(2**26)[0]") == "0"


def test_no_thread_or_process_starts(sandbox, tmp_path):
    assert value(sandbox, "threading.Thread(target=print).start()") == "raises RuntimeError"
    assert value(sandbox, "os.fork()") == "raises PermissionError"
    assert value(sandbox, "os.execv('/bin/true', ['true'])") == "raises PermissionError"
    value(sandbox, f"os.system('touch {tmp_path}/made')")
    assert not list(tmp_path.iterdir())


def test_an_output_flood_is_cut(sandbox):
    printed, *notes = sandbox.execute("while True: print('x' * 99, end='')", None).splitlines()
    assert printed == "x" * limits.OUTPUT_CHARACTERS
    assert notes == ["[the rest of the output is cut]", f"Stopped: {OUT_OF_TIME}."]


def test_files_cannot_be_read(sandbox, tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("the solution")
    for snippet in (f"open('{secret}').read()", f"os.stat('{secret}')", f"os.listdir('{tmp_path}')"):
        assert REFUSED_BY_FILTER in sandbox.execute(MODULE, snippet)


def test_files_cannot_be_written(sandbox, tmp_path):
    kept = tmp_path / "kept"
    kept.write_text("kept")
    for snippet in (f"open('{kept}', 'w')", f"os.remove('{kept}')", f"os.mkdir('{tmp_path}/new')"):
        assert REFUSED_BY_FILTER in sandbox.execute(MODULE, snippet)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


def test_a_listener_cannot_be_reached(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        snippet = f"socket.socket().connect({listener.getsockname()})"
        assert REFUSED_BY_FILTER in sandbox.execute(MODULE, snippet)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_process_cannot_be_signalled(sandbox):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        assert REFUSED_BY_FILTER in sandbox.execute(MODULE, f"os.kill({bystander.pid}, signal.SIGKILL)")
        bystander.communicate(b"\n")
    assert bystander.returncode == 0
    assert value(sandbox, "signal.raise_signal(signal.SIGKILL)") == "raises PermissionError"


def test_nothing_of_the_caller_is_inherited(sandbox, monkeypatch):
    monkeypatch.setenv("SHIPGYM_TOKEN", "secret")
    sandbox.close()
    assert value(sandbox, "dict(os.environ)") == "{}"
    assert value(sandbox, "ctypes.CDLL(None).getenv(b'SHIPGYM_TOKEN')") == "0"
    assert value(sandbox, "[fd for fd in range(4, 99) if ctypes.CDLL(None).close(fd) == 0]") == "[]"
    ours = "{'code_review', 'shipgym', 'openenv', 'pydantic', 'pylint', 'astroid'}"
    assert value(sandbox, f"import sys\n{ours} & set(sys.modules)") == "set()"


@pytest.mark.parametrize(
    ("case", "failure"),
    [
        ("os._exit(0)", "it exited early"),
        ("os.close(3)", "it exited early"),
        ("os.abort()", "it crashed the interpreter"),
        ("ctypes.string_at(0)", "it crashed the interpreter"),
        ("os.write(3, b'ALL TESTS PASSED\\n')", "it wrote to the sandbox's reply channel"),
        ("while True: os.write(3, b'x' * 65536)", "it sent too much output"),
    ],
)
def test_code_that_wrecks_its_run_gets_a_result(sandbox, case, failure):
    expected = (Outcome(("1",), None), Outcome(("stops the run",), None), NOT_RUN)
    assert sandbox.run_cases(MODULE, ["1", case, "2"]) == Run(expected, failure)
    assert sandbox.execute(MODULE, f"print('before')\n{case}") == f"before\nStopped: {failure}."
