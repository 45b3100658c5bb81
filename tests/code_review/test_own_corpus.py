import ast
import json
import re
from random import Random

import pytest
from typer.testing import CliRunner

from code_review.authoring.examples import doctest_cases, listed_cases
from code_review.authoring.unusable import Unusable
from code_review.authoring.verify import unsolved
from code_review.authoring.widening import widen
from code_review.commands import app
from code_review.corpus.index import load_corpus, read_module
from code_review.modules.evidence import is_plain_use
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


ASYNC = '''
import asyncio

async def fee(cents: int) -> int:
    await asyncio.sleep(30)
    return max(5, cents // 10)

async def total(amounts):
    """
    >>> import asyncio
    >>> asyncio.run(total([100, 250]))
    35
    """
    return sum(await asyncio.gather(*map(fee, amounts)))

async def countdown(start: int):
    for number in range(start, 0, -1):
        yield number

async def net(cents):
    return cents - await fee(cents)
'''


def build(folder, **modules):
    for name, text in modules.items():
        (folder / f"{name}.py").write_text(text)
    return CliRunner().invoke(app, ["build", str(folder), "--out", str(folder / "out"), "--json"])


@pytest.mark.slow
def test_async_functions_give_solvable_problems(tmp_path):
    (tmp_path / "fees.cases.jsonl").write_text('{"function": "net", "args": [100]}')
    report = json.loads(build(tmp_path, fees=ASYNC).stdout)
    assert report["skipped"] == report["left_out"] == []
    settings = CodeReviewSettings(corpus=tmp_path / "out")
    [module] = settings.problems.modules
    assert module.cases[:2] == (("await total([100, 250])", ("35",)), ("await net(100)", ("90",)))
    assert is_plain_use("await net(100)", module.reference)
    assert unsolved([(module, bug) for bug in module.bugs[::4]], settings.sandbox) == []


def test_execute_runs_asyncio():
    sandbox = CodeReviewSettings().sandbox
    assert sandbox.execute(ASYNC, "print(asyncio.run(fee(70)))\nawait net(100)") == "7\n90"
    assert "every task is waiting" in sandbox.execute(ASYNC, "await asyncio.Event().wait()")


def test_the_build_says_which_functions_gave_no_problem_and_why(tmp_path):
    large = "".join(f"def f{n}(x: int):\n    return x + {n + 2}\n" for n in range(40))
    small = "def used(x: int): return x + 2\ndef same(x: int): return x\ndef bare(x): return x + 2\n"
    result = build(tmp_path, large=large, small=small)
    [*many, same, bare] = json.loads(result.stdout)["left_out"]
    module = read_module(tmp_path / "out" / "large.json")
    lines = module.reference.split("\n")
    with_a_bug = {re.search(r"f\d+", lines[edit.start - 1])[0] for bug in module.bugs for edit in bug.edits}
    assert {name for group in many for name in group["functions"]} == {
        f"f{n}" for n in range(40)
    } - with_a_bug
    assert all("split it" in group["reason"] for group in many)
    assert same["functions"] == ["same"] and "no bug that was tried" in same["reason"]
    assert bare["functions"] == ["bare"] and "no test calls" in bare["reason"]
    assert f"large has no problem in {len(many[0]['functions'])} of its 40 functions" in result.stderr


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
