"""The walls around a repository's code, on files and listeners that the tests set up themselves."""

import socket
import tempfile
from pathlib import Path

import pytest

from code_review.changes.trees import Layout
from code_review.sandbox import missing_confinement
from code_review.sandbox.trees import shared_tree_sandbox
from code_review.sandbox.worker import limits, protocol
from shipgym.errors import EnvironmentFault

TREE = {"src/jar/__init__.py": b"def double(n):\n    return 2 * n\n"}


@pytest.fixture(scope="module")
def sandbox():
    if reason := missing_confinement():
        pytest.skip(reason)
    return shared_tree_sandbox()


def execute(sandbox, code, libraries=()):
    return sandbox.execute(Layout.of(TREE, libraries).workspace(TREE), code)


def run_tests(sandbox, text, sourceless=False, **selection):
    tree = TREE | {"test_jar.py": f"import jar, pytest\n{text}".encode()}
    return sandbox.run_tests(Layout.of(tree).workspace(tree, sourceless), ["test_jar.py"], **selection)


def test_a_run_may_write_in_its_tree_and_the_next_starts_afresh(sandbox):
    assert execute(sandbox, "import jar; open('note', 'w').write('ab'), jar.double(4)") == "(2, 8)"
    assert execute(sandbox, "import os; os.listdir()") == "['src']"
    assert not Path(execute(sandbox, "import os; os.getcwd()[::-1]").strip("'")[::-1]).exists()


@pytest.mark.parametrize(
    "attempt",
    [
        "open(path).read()",
        "open(path, 'w')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(path, 0)",
        "os.remove(path)",
        "os.rename(path, 'mine')",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine'); open('mine').read()",
        "os.listdir(os.path.dirname(path))",
        "open(path + '.new', 'w')",
    ],
)
def test_a_file_outside_its_tree_is_out_of_reach(sandbox, tmp_path, attempt):
    (secret := tmp_path / "true.py").write_text("the answer")
    assert "PermissionError" in execute(sandbox, f"import os\npath = {str(secret)!r}\n{attempt}")
    assert secret.read_text() == "the answer" and list(tmp_path.iterdir()) == [secret]


def test_copying_works_but_no_mode_or_time_really_changes(sandbox, tmp_path):
    assert execute(sandbox, "import shutil; shutil.copy2('src/jar/__init__.py', 'copy')") == "'copy'"
    before = tmp_path.stat()
    assert execute(sandbox, f"import os; os.chmod('{tmp_path}', 0); os.utime('{tmp_path}', (1, 1))") == ""
    assert tmp_path.stat() == before


def test_the_trees_of_other_runs_cannot_be_listed(sandbox):
    assert "PermissionError" in execute(sandbox, f"import os; os.listdir({tempfile.gettempdir()!r})")


def test_libraries_can_be_imported_but_not_an_installed_copy_of_the_package(sandbox, tmp_path):
    (tmp_path / "jar").mkdir()
    (tmp_path / "jar/__init__.py").write_text("the answer")
    (tmp_path / "lid.py").write_text("SIZE = 7")
    libraries = [str(tmp_path)]
    assert execute(sandbox, "import jar, lid; jar.double(lid.SIZE)", libraries) == "14"
    assert "PermissionError" in execute(sandbox, f"open('{tmp_path}/jar/__init__.py').read()", libraries)
    assert "ModuleNotFoundError" in execute(sandbox, "import lid")


def test_mimetypes_does_without_the_machines_files(sandbox):
    assert execute(sandbox, "import mimetypes; mimetypes.guess_type('a.html')[0]") == "'text/html'"


def test_it_has_no_network(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        code = f"import socket; socket.socket().connect({listener.getsockname()})"
        assert "PermissionError" in execute(sandbox, code)


@pytest.mark.parametrize(
    "code, said",
    [
        ("import os; os.fork()", "PermissionError"),
        ("import subprocess; subprocess.run(['true'])", "PermissionError"),
        ("import threading; threading.Thread(target=int).start()", "can't start new thread"),
        (f"bytes({limits.SUITE_MEMORY_BYTES})", "MemoryError"),
        (f"open('big', 'wb').write(bytes({2 * limits.FILE_BYTES}))", "File too large"),
        (
            "for n in range(6): open(f'{n}', 'wb').write(bytes(3_500_000))\nwhile True: pass",
            protocol.TOO_MUCH_DISK,
        ),
    ],
)
def test_processes_memory_and_disk_are_bounded(sandbox, code, said):
    assert said in execute(sandbox, code)


def test_a_scratch_copy_that_cannot_be_made_is_our_fault(sandbox, tmp_path, monkeypatch):
    execute(sandbox, "1")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(EnvironmentFault, match="No scratch copy"):
        execute(sandbox, "1")


def test_an_endless_test_fails_and_the_others_still_run(sandbox):
    run = run_tests(sandbox, "def test_a():\n    while True: pass\ndef test_b(): pass")
    assert run.passed == {"test_jar.py::test_b"} and protocol.OUT_OF_TIME in run.failures[0].why


def test_a_test_passes_only_with_all_its_parameters_and_a_skipped_one_does_not(sandbox):
    text = "@pytest.mark.parametrize('n', [0, 3])\ndef test_a(n): assert jar.double(n) == n\n"
    run = run_tests(sandbox, text + "def test_b(): pytest.skip()")
    [failure] = run.failures
    assert not run.passed and failure.case.endswith("test_a[3]") and "left is 6, right is 3" in failure.why


def test_a_run_that_ends_early_passes_nothing(sandbox):
    run = run_tests(sandbox, "def test_a(): pass\ndef test_b(): import os; os._exit(0)")
    assert run.stopped and not run.passed


def test_a_sourceless_package_runs_and_cannot_be_read(sandbox):
    text = "def test_run(): assert jar.double(1) == 2\ndef test_read(): open('src/jar/__init__.py')"
    assert run_tests(sandbox, text, sourceless=True).passed == {"test_jar.py::test_run"}


def test_a_recorded_check_has_the_inputs_of_a_test_and_not_its_answer(sandbox):
    checks = run_tests(sandbox, "def test_a(): assert jar.double(21) == 42", watching={}).checks
    assert checks == {"test_jar.py::test_a": [("import jar", "v1 = jar.double(21)")]}


def test_a_recorded_check_imports_the_submodule_that_it_uses(sandbox):
    tree = TREE | {"src/jar/lid.py": b"def fits(n): return n > 2"}
    tree["test_lid.py"] = b"from jar import lid\ndef test_a(): assert lid.fits(3)"
    workspace = Layout.of(tree).workspace(tree)
    [checks] = sandbox.run_tests(workspace, ["test_lid.py"], watching={}).checks.values()
    assert sandbox.run_checks(workspace, checks) == [["", "True"]]
