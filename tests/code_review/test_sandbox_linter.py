"""What a flaw in pylint could do. A real lint worker is given one: it runs the source."""

import errno
import json
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

import code_review
from code_review.sandbox import missing_confinement
from code_review.tools import linter as linter_module
from code_review.tools.linter import Linter, shared_linter
from shipgym.errors import EnvironmentFault

REFUSED_BY_FILTER = f"errno {errno.EPERM}"
REFUSED_BY_LANDLOCK = f"errno {errno.EACCES}"

FLAWED_PROFILE = """
import ctypes, fcntl, mmap, os, signal, socket, sys
from dataclasses import replace
from worker.profiles import lint

def prepare(confined):
    requests = lint.prepare(confined)
    from code_review.tools.finding import Finding
    from code_review.tools.warm_pylint import WarmPylint

    def run(self, source):
        try:
            result = repr(eval(source))
        except OSError as error:
            result = f"errno {error.errno}"
        return [Finding(1, "result", result, False)]

    WarmPylint.check = run
    sys.path.append(os.path.join(os.path.dirname(__file__), "library"))
    return requests

PROFILE = replace(lint.PROFILE, prepare=prepare)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The flawed profile, and a part of the standard library that is laid out as in the official image."""
    if reason := missing_confinement():
        pytest.skip(reason)
    folder = tmp_path_factory.mktemp("flawed")
    (folder / "flawed.py").write_text(FLAWED_PROFILE)
    (folder / "library" / "site-packages").mkdir(parents=True)
    (folder / "library" / "sched.py").write_text("standard")
    (folder / "library" / "site-packages" / "sched.py").write_text("installed")
    return folder


@contextmanager
def flawed_linter(folder, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setenv("SHIPGYM_TOKEN", "secret")
        patch.setattr(linter_module, "PROFILE", replace(linter_module.PROFILE, module="flawed"))
        linter = Linter(*arguments)
        linter.lint("0")
    with closing(linter):
        yield linter


@pytest.fixture(scope="module")
def linter(folder):
    with flawed_linter(folder) as linter:
        yield linter


def result(linter, expression):
    (finding,) = linter.lint(expression)
    return finding.message


def has_landlock():
    import landlock

    try:
        return landlock.landlock_abi_version() > 0
    except (landlock.LandlockError, ValueError):
        return False


def test_only_the_standard_library_can_be_read(linter, folder):
    for path in (Path(json.__file__), folder / "library" / "sched.py"):
        assert result(linter, f"open('{path}').read()") == repr(path.read_text())
    corpus = Path(code_review.__file__).parent / "corpus"
    for path in (
        min(corpus.glob("proven/*.json")),
        corpus / "modules" / "seat_billing.py",
        folder / "library" / "site-packages" / "sched.py",
        folder / "flawed.py",
    ):
        expected = REFUSED_BY_LANDLOCK if has_landlock() else repr(path.read_bytes())
        assert result(linter, f"open('{path}', 'rb').read()") == expected


@pytest.mark.parametrize(
    "attempt",
    [
        "open('kept', 'w')",
        "open('kept', 'a')",
        "open('kept', 'r+')",
        "os.open('kept', os.O_RDONLY | os.O_TRUNC)",
        "os.open('new', os.O_RDONLY | os.O_CREAT)",
        "os.truncate('kept', 0)",
        "os.remove('kept')",
        "os.rename('kept', 'new')",
        "os.chmod('kept', 0)",
        "os.symlink('kept', 'new')",
        "os.mkdir('new')",
    ],
)
def test_no_file_can_be_changed_or_made(linter, tmp_path, attempt):
    (tmp_path / "kept").write_text("kept")
    assert result(linter, f"os.chdir('{tmp_path}')") == "None"
    assert result(linter, f"os.chdir('{tmp_path}') or {attempt}") == REFUSED_BY_FILTER
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept", "kept")]


@pytest.mark.parametrize(
    "attempt",
    [
        "os.fork()",
        "os.execv('/bin/true', ['true'])",
        "socket.socketpair()",
        "fcntl.fcntl(3, fcntl.F_SETOWN, 0)",
        "mmap.mmap(-1, 1)",
    ],
)
def test_no_process_socket_or_shared_memory_can_be_had(linter, attempt):
    assert result(linter, attempt) == REFUSED_BY_FILTER


def test_a_listener_cannot_be_reached(linter):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        assert result(linter, f"socket.socket().connect({listener.getsockname()})") == REFUSED_BY_FILTER
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_process_cannot_be_signalled(linter):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        assert result(linter, f"os.kill({bystander.pid}, signal.SIGKILL)") == REFUSED_BY_FILTER
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_nothing_of_the_caller_is_inherited(linter):
    assert result(linter, "os.environ.get('SHIPGYM_TOKEN')") == "None"
    assert result(linter, "[fd for fd in range(4, 99) if ctypes.CDLL(None).close(fd) == 0]") == "[]"


def test_a_crashed_worker_is_a_finding_and_a_garbled_reply_is_a_fault(linter):
    for crash in ("ctypes.string_at(0)", "os.abort()"):
        assert [finding.symbol for finding in linter.lint(crash)] == ["lint-crashed"]
    with pytest.raises(EnvironmentFault):
        linter.lint("""os.write(3, b'{"findings": [1]}'), os._exit(0)""")


def test_an_unconfined_worker_is_refused_nothing(folder, tmp_path):
    with flawed_linter(folder, False) as linter:
        assert result(linter, f"open('{folder}/flawed.py').read()") == repr(FLAWED_PROFILE)
        assert result(linter, f"os.mkdir('{tmp_path}/new')") == "None"


def test_confinement_changes_no_finding(folder):
    # None of these is warmed up, and most need a C extension that links to another library.
    names = "_bz2 _curses _lzma _sqlite3 _ssl _uuid cmath pyexpat readline sched sqlite3 termios"
    source = "".join(f"import {name}\n{name}.missing()\n" for name in names.split())
    with closing(Linter(confined=False)) as unconfined, closing(shared_linter(confined=True)) as confined:
        findings = confined.lint(source)
        assert findings == unconfined.lint(source)
    assert "Module '_ssl' has no 'missing' member" in [finding.message for finding in findings]
