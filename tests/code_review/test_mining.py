"""`shipgym corpus mine`, on a git repository with a src/ layout."""

import json
import venv
from codecs import BOM_UTF8
from random import Random
from types import SimpleNamespace

import pytest

import shipgym
from code_review.authoring.changes.candidates import candidates
from code_review.authoring.changes.source import Source
from code_review.changes.index import Material, read_changes
from shipgym.errors import UsageError
from small_repository.building import MINED, git, trees, write_mined, write_repository
from support import invoke

# Its tests import a library that only the user's own interpreter has.
NEEDS_A_LIBRARY = {
    "src/pantry/tins.py": 'def tins(grams):\n    """For the grams."""\n    return (grams + 399) // 400\n',
    "tests/test_tins.py": "import tin_sizes\nfrom pantry.tins import tins\n\n"
    "def test_tins():\n    assert tins(tin_sizes.SMALL) == 1\n    assert tins(401) == 2\n",
}


@pytest.fixture
def repository(tmp_path):
    return write_repository(tmp_path / "pantry")


def mine(*arguments):
    ran = invoke("corpus", "mine", *arguments, "--json")
    assert ran.exit_code == 0, ran.exception
    return json.loads(ran.stdout)


def changes(path):
    return [material.change for material in read_changes(path, path.parent)]


@pytest.mark.slow
def test_mining_resumes_gives_reasons_and_makes_the_stored_problems(repository, tmp_path):
    out = tmp_path / "out"
    assert mine(repository, "--out", out, "--commits", 1)["changes"] == 1
    report = mine(repository, "--out", out)
    assert changes(out / MINED.name) == changes(MINED)
    assert (report["changes"], report["problems"], report["escaped_bugs"]) == (3, 31, 4)
    reasons = [skipped["reason"].partition(",")[0] for skipped in report["skipped"]]
    assert reasons == ["it changes no test", "it changes 0 lines of the package", "it has no parent"]
    written = (out / MINED.name).stat().st_mtime_ns
    assert mine(repository, "--out", out) == report and (out / MINED.name).stat().st_mtime_ns == written
    assert json.loads(invoke("corpus", "play", out, "--json").stdout) == {"problems": 31, "unsolved": []}


@pytest.mark.slow
def test_the_tests_dependencies_come_from_the_named_interpreter(repository, tmp_path):
    venv.create(tmp_path / "venv")
    [libraries] = tmp_path.glob("venv/lib/*/site-packages")
    (libraries / "tin_sizes.py").write_text("SMALL = 400")
    commit(repository, NEEDS_A_LIBRARY)
    arguments = (repository, "--out", tmp_path / "out", "--commits", 1)
    assert "No change could be used" in str(invoke("corpus", "mine", *arguments).exception)
    assert mine(*arguments, "--python", tmp_path / "venv/bin/python")["problems"] > 0
    assert invoke("corpus", "play", tmp_path / "out").exit_code == 0


@pytest.mark.slow
def test_tests_that_depend_on_an_order_are_not_relied_on(repository, tmp_path):
    tests = (
        "from pantry.tins import tins\nRAN = []\nclass Tin: pass\n"
        "def test_tins(): RAN.append(1); assert tins(401) == 2\n"
        "def test_flaky(): assert RAN and tins(801) == 3\n"
        "def test_unordered(): assert all(tins(400 * n) == n for n, _ in {(n, Tin) for n in range(20)})\n"
    )
    commit(repository, NEEDS_A_LIBRARY | {"tests/test_tins.py": tests})
    mine(repository, "--out", tmp_path / "out", "--commits", 1)
    [change] = changes(tmp_path / "out" / MINED.name)
    assert change.left_out == ("tests/test_tins.py::test_flaky",)
    checked = {change.tests[at].id for mistake in change.mistakes for at, _ in mistake.checks}
    assert checked == {"tests/test_tins.py::test_tins"}


@pytest.mark.slow
def test_a_suite_that_cannot_be_run_whole_is_cut_to_the_changed_files(repository, tmp_path):
    commit(repository, {"tests/test_fatal.py": "import os; os._exit(1)"})
    tests = "from pantry.tins import tins\ndef test_tins(): assert tins(401) == 2"
    commit(repository, NEEDS_A_LIBRARY | {"tests/test_tins.py": tests})
    assert mine(repository, "--out", tmp_path / "out", "--commits", 1)["problems"] > 0
    assert invoke("corpus", "play", tmp_path / "out").exit_code == 0


def commit(repository, files):
    for path, text in files.items():
        (repository / path).write_text(text)
    git(repository, "add", ".")
    git(repository, "commit", "-m", "Count tins")


def test_bad_arguments_name_their_cause(repository, tmp_path):
    def cause(*arguments):
        return str(invoke("corpus", "mine", *arguments, "--out", tmp_path / "out").exception)

    assert "cannot be read" in cause(tmp_path / "nowhere")
    assert "not a Python interpreter" in cause(repository, "--python", repository / "README.md")


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda folder: (folder / MINED.name).unlink(), "not a folder from `shipgym corpus mine`"),
        (
            lambda folder: (folder / MINED.name).write_bytes(MINED.read_bytes()[:-40]),
            "line 4, is not of format 1",
        ),
        (lambda folder: next(folder.glob("trees/*")).unlink(), "lacks some of its trees"),
    ],
)
def test_a_damaged_folder_names_its_cause(tmp_path, spoil, cause):
    spoil(write_mined(tmp_path))
    with pytest.raises(UsageError, match=cause):
        shipgym.make("code_review", repositories=tmp_path).reset(0, task_name="pull_request")


def test_a_mined_folder_given_as_a_corpus_names_the_right_flag(tmp_path):
    with pytest.raises(UsageError, match="give it to --repositories"):
        shipgym.make("code_review", corpus=write_mined(tmp_path)).reset(0)


def test_a_file_saved_on_windows_gets_the_same_mistakes():
    def spoilt(save):
        before, after = (save(tree["src/pantry/recipes.py"]) for tree in list(trees())[2:4])
        material = SimpleNamespace(tree=lambda side: {"a.py": before if side == "before" else after})
        edits = (found.edits[0] for found in candidates([Source("a.py", before, after)], Random(0)))
        return [after[: e.start] + Material.replacement(material, e) + after[e.end :] for e in edits]

    def on_windows(content):
        return BOM_UTF8 + content.replace(b"\n", b"\r\n")

    assert len(plain := spoilt(bytes)) > 9 and spoilt(on_windows) == list(map(on_windows, plain))
