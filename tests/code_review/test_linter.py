import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from code_review.sandbox.worker import limits
from code_review.tools import linter as linter_module
from code_review.tools.linter import Finding, Linter, shared_linter
from shipgym.errors import EnvironmentFault

PYLINTRC = Path(linter_module.__file__).with_name("pylintrc")
UNDEFINED = '"""Doc."""\nprint(missing)\n'
UNDEFINED_FINDINGS = (Finding(2, "undefined-variable", "Undefined variable 'missing'", serious=True),)
# pylint compares each use of a name with every assignment to it.
SLOW = "x = 1\n" + "if x:\n    x = x + 1\n" * 5000
FAULTY = '''"""Several kinds of fault."""
import os.path
import collections.abc
import math
import sched
from collections import deque
from decimal import Decimal, Missing


def total(prices, seen=[]):
    unused = deque().push(1)
    if prices == None:
        return math.squareroot(2), Decimal(1).round(), os.path.joined, sched.schedule
    return len(seen, collections.abc.Sized) + "{} {}".format(1)
'''
HASTY_PROFILE = """
from dataclasses import replace
from worker.profiles import lint
PROFILE = replace(lint.PROFILE, cpu_seconds=1)
"""
CALLER = """
import sys
from code_review.tools.linter import shared_linter
shared_linter().lint("")
print("started", flush=True)
shared_linter().lint(sys.stdin.read())
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc or a memory limit")


def lint(source):
    return shared_linter().lint(source)


def symbols(findings):
    return [finding.symbol for finding in findings if finding.serious]


def children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return {int(child) for listed in lists for child in listed.read_text().split()}


def is_running(pid):
    try:
        return "\nState:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def started(linter):
    """Starts a linter, and gives the id of its fork server once that is idle."""
    before = children(os.getpid())
    linter.lint("")
    (server,) = children(os.getpid()) - before
    eventually(lambda: not children(server))
    return server


@pytest.fixture
def own_linter():
    with closing(Linter()) as linter:
        yield linter


def test_findings_are_those_of_the_pylint_command(tmp_path):
    (tmp_path / "submission.py").write_text(FAULTY)
    command = [sys.executable, "-m", "pylint", f"--rcfile={PYLINTRC}", "-f", "json", "submission.py"]
    messages = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    expected = [
        Finding(each["line"], each["symbol"], each["message"], each["message-id"][0] in "FEW")
        for each in messages
    ]
    assert len(expected) > 8
    assert lint(FAULTY) == tuple(sorted(expected))


def test_the_builtins_that_site_adds_are_known():
    assert symbols(lint("help(copyright)\nexit()\n")) == []


def test_a_machine_that_cannot_confine_lints_unless_confinement_is_demanded(tmp_path):
    (tmp_path / "pyseccomp.py").write_text("raise RuntimeError('Unable to find libseccomp')")
    script = (
        f"import sys; sys.path.insert(0, {str(tmp_path)!r})\n"
        "from code_review.tools.linter import Linter, shared_linter\n"
        f"print(Linter().confined, shared_linter().lint({UNDEFINED!r}))\n"
        "Linter(confined=True).lint('')"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.stdout == f"False {UNDEFINED_FINDINGS}\n"
    assert "EnvironmentFault: The linter did not start." in ran.stderr


@pytest.mark.parametrize("pragma", ["disable=all", "disable-next=E0602", "skip-file", "?"])
def test_inline_comments_change_nothing(pragma):
    assert lint(f'"""Doc."""  # pylint: {pragma}\nprint(missing)  # pylint: {pragma}\n') == UNDEFINED_FINDINGS


def test_an_earlier_source_leaves_no_trace():
    reader = '"""Doc."""\nimport math\nprint(math.planted)\n'
    assert symbols(lint(reader + "math.planted = 1\n")) == []
    assert symbols(lint(reader)) == ["no-member"]


@pytest.mark.parametrize("name", ["code_review.corpus.modules", "pylint", "numpy", "six.moves"])
def test_only_the_standard_library_can_be_imported(name):
    assert symbols(lint(f"import {name}\n")) == ["import-error", "unused-import"]


def test_the_source_is_not_run(tmp_path):
    lint(f"open({str(tmp_path / 'mark')!r}, 'w').close()\n")
    assert not (tmp_path / "mark").exists()


@pytest.mark.slow
def test_looking_for_a_submodule_does_not_run_its_parent():
    script = (
        "from code_review.tools.warm_pylint import WarmPylint; import sys\n"
        "WarmPylint().check('import this.x')\n"
        "print([name for name in ('this', 'openenv') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_a_format_string_does_not_read_live_objects():
    source = 'with open("f", "{}".format("zz"), encoding="utf-8"):\n    pass\n'
    assert symbols(lint(source)) == ["bad-open-mode"]
    assert symbols(lint(source.replace("{}", "{0.__class__}"))) == []


@pytest.mark.parametrize("source", ["def f(:\n", "x = 1\0\n", "x = '\ud800'\n", "'\ud83d\ude00'", "(" * 1000])
def test_what_python_cannot_read_is_a_syntax_error(source):
    assert symbols(lint(source)) == ["syntax-error"]


@pytest.mark.parametrize("encoding", ["rot13", "utf-16", "ascii", "nonsense", "ascii coding=hex"])
def test_an_encoding_cookie_is_only_a_comment(encoding):
    found = lint(f"# coding: {encoding}\nprint('é', missing)\n")
    assert tuple(finding for finding in found if finding.serious) == UNDEFINED_FINDINGS


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_any_line_ending_will_do(ending):
    assert lint(UNDEFINED.replace("\n", ending)) == UNDEFINED_FINDINGS


def test_a_long_module_is_linted_to_its_end():
    function = 'def step_{}(value):\n    """{}"""\n    return value + 1\n\n'
    source = '"""Doc."""\n' + "".join(function.format(number, "Doc. " * 55) for number in range(320))
    assert len(source) > 100_000
    assert [finding.line for finding in lint(source + "print(missing)\n")] == [1282]


def test_a_crash_is_one_finding():
    (finding,) = lint("x = 1" + " + 1" * 900)
    assert (finding.symbol, finding.serious) == ("lint-crashed", True)


def test_too_much_cpu_time_is_one_finding(tmp_path, monkeypatch):
    (tmp_path / "hasty.py").write_text(HASTY_PROFILE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(linter_module, "PROFILE", replace(linter_module.PROFILE, module="hasty"))
    with closing(Linter()) as linter:
        assert symbols(linter.lint(SLOW)) == ["lint-too-slow"]
        assert linter.lint(UNDEFINED) == UNDEFINED_FINDINGS


@on_linux
def test_too_much_memory_is_one_finding():
    doublings = "".join(f"T{number + 1} = f'{{T{number}}}{{T{number}}}'\n" for number in range(5))
    source = f"T0 = 'x' * 90_000_000\n{doublings}T5()\n"
    assert symbols(lint(source)) == ["lint-out-of-memory"]


def test_many_threads_each_get_their_own_findings():
    with ThreadPoolExecutor(128) as pool:
        results = list(pool.map(lint, [f'"""Doc."""\nprint(name_{number})\n' for number in range(128)]))
    assert [found.message for (found,) in results] == [f"Undefined variable 'name_{n}'" for n in range(128)]


@on_linux
def test_a_stuck_worker_holds_up_nobody_and_a_killed_one_is_a_fault(own_linter):
    server = started(own_linter)
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(own_linter.lint, SLOW)
        (worker,) = eventually(lambda: children(server))
        os.kill(worker, signal.SIGSTOP)
        assert own_linter.lint(UNDEFINED) == UNDEFINED_FINDINGS
        os.kill(worker, signal.SIGKILL)
        with pytest.raises(EnvironmentFault):
            slow.result()
    assert own_linter.lint(UNDEFINED) == UNDEFINED_FINDINGS

    os.kill(server, signal.SIGKILL)
    eventually(lambda: not is_running(server))
    assert own_linter.lint(UNDEFINED) == UNDEFINED_FINDINGS


@on_linux
def test_a_starved_worker_is_a_fault_and_is_removed(own_linter, monkeypatch):
    server = started(own_linter)
    with monkeypatch.context() as patch, pytest.raises(EnvironmentFault, match="busy"):
        patch.setattr(limits, "STARVED_SECONDS", 0.2)
        own_linter.lint(SLOW)
    assert not is_running(server)
    assert own_linter.lint(UNDEFINED) == UNDEFINED_FINDINGS


@on_linux
def test_a_killed_caller_leaves_no_orphan():
    command = [sys.executable, "-c", CALLER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as caller:
        caller.stdout.readline()
        (server,) = children(caller.pid)
        eventually(lambda: not children(server))
        caller.stdin.write(SLOW)
        caller.stdin.close()
        (worker,) = eventually(lambda: children(server))
        os.kill(worker, signal.SIGSTOP)  # so that it cannot simply finish
        caller.kill()
    eventually(lambda: not is_running(server) and not is_running(worker))
