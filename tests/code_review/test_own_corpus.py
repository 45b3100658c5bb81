import ast
import json
from random import Random

import pytest
from typer.testing import CliRunner

from code_review.authoring.examples import doctest_cases, listed_cases
from code_review.authoring.unusable import Unusable
from code_review.authoring.verify import unsolved
from code_review.authoring.widening import widen
from code_review.commands import app
from code_review.corpus.index import load_corpus
from code_review.settings import CodeReviewSettings
from code_review.spec import SPEC
from shipgym.errors import UsageError
from support import play

FILES = {
    "chunks.py": '''
def chunks(items, size):
    """
    >>> list(chunks([1, 2, 3], 2))
    [(1, 2), (3,)]
    """
    if size < 1:
        raise ValueError(size)
    at = 0
    while at < len(items):
        yield tuple(items[at : at + size])
        at += size
''',
    "stairs.py": "def ways(n):\n    return 1 if n < 2 else ways(n - 1) + ways(n - 2)\n",
    "stairs.cases.jsonl": "".join(f'{{"function": "ways", "args": [{n}]}}\n' for n in (3, 5, 60)),
    "tags.py": "def tag(seen: set[int], n: int) -> float:\n    seen.add(n)\n    return n / len(seen)\n",
    "broken.py": "def f(:\n",
    "foreign.py": "import numpy\n",
    "bare.py": "def f(x):\n    return x\n",
    "exits.py": "raise SystemExit\ndef f(x: int):\n    return x\n",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("modules")
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8-sig", newline="\r\n")
    result = CliRunner().invoke(app, ["build", str(folder), "--out", str(folder / "out"), "--json"])
    return json.loads(result.stdout), CodeReviewSettings(corpus=folder / "out")


def test_a_users_folder_becomes_solvable_problems(built):
    report, settings = built
    reasons = {entry["module"]: entry["reason"] for entry in report["skipped"]}
    causes = {
        "broken": "not valid Python",
        "foreign": "imports numpy",
        "bare": "no doctests",
        "exits": "not load",
    }
    assert reasons.keys() == causes.keys() and all(causes[name] in reasons[name] for name in causes)
    modules = {module.name: module for module in settings.problems.modules}
    bugs = [(module, bug) for module in modules.values() for bug in module.bugs]
    assert (report["modules"], report["problems"]) == (3, len(bugs))
    assert "ways(60)" not in {case.source for case in modules["stairs"].cases}
    assert any("argument 1 became" in case.expected[0] for case in modules["tags"].cases)
    assert unsolved(Random(0).sample(bugs, 10), settings.sandbox) == []

    environment = SPEC.environment(settings)
    assert "harder" not in environment.task_names
    assert play(SPEC, "medium", 0, environment=environment)[-1].score == 1
    with pytest.raises(UsageError, match="no medium problem in its test split"):
        environment.reset(task_name="medium", split="test")


def test_a_corpus_of_another_format_is_refused(tmp_path):
    (tmp_path / "later.json").write_text('{"format": 2}')
    with pytest.raises(UsageError, match="format 1"):
        load_corpus(tmp_path)


def test_a_doctest_brings_the_statements_that_it_needs():
    docstring = ">>> from cart import Cart\n>>> c = Cart()\n>>> x = 1\n>>> c.add(2)\n>>> print(c.total())\n2"
    tree = ast.parse(f"class Cart:\n    {docstring!r}")
    assert doctest_cases(tree, "cart") == ["c = Cart()\nc.add(2)", "c = Cart()\nc.add(2)\nc.total()"]


@pytest.mark.parametrize(
    "line, cause",
    [
        ("{", "not JSON"),
        ('{"args": []}', "function"),
        ('{"function": "g", "args": []}', "defines no g"),
        ('{"function": "f", "arg": [1]}', "args is missing"),
    ],
)
def test_a_bad_listed_case_is_named_by_line(tmp_path, line, cause):
    path = tmp_path / "m.cases.jsonl"
    path.write_text(f'{{"function": "f", "args": [[1.5, null], {{"a": true}}]}}\n\n{line}\n')
    with pytest.raises(Unusable, match=f"line 3: .*{cause}"):
        listed_cases(path, ast.parse("def f(): pass"))


def test_type_hints_give_values_of_their_types():
    tree = ast.parse(
        "def f(a: 'list[tuple[int, str]]', b: dict[str, float] | None, *, c: Literal['x', 'y']): ..."
    )
    calls = [eval(case, {"f": lambda a, b, c: (a, b, c)}) for case in widen(tree, [], Random(0))]
    assert {c for _, _, c in calls} == {"x", "y"} and {type(b) for _, b, _ in calls} == {dict, type(None)}
    assert {(type(n), type(s)) for a, _, _ in calls for n, s in a} == {(int, str)}
