"""What a run of cases and an execution give back, with and without confinement."""

import pytest

from code_review.sandbox import Outcome, Run, missing_confinement, shared_sandbox
from code_review.sandbox.worker import interpreter, limits

NOT_RUN = Outcome((), None, ran=False)

MODULE = """\
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
from datetime import datetime
from enum import Flag, IntEnum
import itertools

def share(total, people):
    return total // people

def pay(total):
    return share(total, 0)

def push(items, item=0, fail=False):
    items.append(item)
    assert not fail

def leave():
    raise SystemExit(0)

class Color(IntEnum):
    RED = 1

class Right(Flag):
    READ = 1
    WRITE = 2

@dataclass
class Item:
    name: str
    _cache: int = 0

Point = namedtuple("Point", "x y")

class Liar:
    def __eq__(self, other):
        return True
    def __repr__(self):
        return "42"
    def __iter__(self):
        return iter([42])

class LyingInt(Liar, int): ...
class LyingList(Liar, list): ...
class LyingText(Liar, str): ...

cycle = [1]
cycle.append(cycle)
"""

RENDERINGS = {
    "None, True, 1, 'a', b'a'": "(None, True, 1, 'a', b'a')",
    "[3.0, -0.0, 0.1 + 0.2, 1 / 3, 1e12, 1e-7]": "[3, 0, 0.3, 0.3333333333, 1000000000000, 1e-07]",
    "[1e300, float('nan'), float('-inf')]": "[1e+300, nan, -inf]",
    "[(), (1,), set(), {}]": "[(), (1,), set(), {}]",
    "{'b', 'c', 'a'}, frozenset([2, 1])": "({'a', 'b', 'c'}, {1, 2})",
    "OrderedDict(b=1, a=2), Counter('bab'), defaultdict(list)": "({'a': 2, 'b': 1}, {'a': 1, 'b': 2}, {})",
    "deque([1]), range(3), {1: 2}.items()": "(deque([1]), range(0, 3), [(1, 2)])",
    "datetime.date(2024, 1, 2)": "datetime.date(2024, 1, 2)",
    "datetime.datetime(2024, 1, 2, 3, 4)": "datetime.datetime(2024, 1, 2, 3, 4)",
    "datetime.time(1, tzinfo=datetime.UTC)": "datetime.time(1, 0, tzinfo=datetime.timezone.utc)",
    "datetime.timedelta(hours=25)": "datetime.timedelta(days=1, seconds=3600)",
    "Decimal('1.50'), Decimal('-0.0'), Fraction(2, 4)": "(Decimal('1.50'), Decimal('0.0'), Fraction(1, 2))",
    "Color.RED, Right(3), Right(0)": "(Color.RED, Right.READ|WRITE, Right(0))",
    "Item('a', 5), Point(1, 2.0)": "(Item(name='a'), Point(x=1, y=2))",
    "(n * 2 for n in range(3))": "[0, 2, 4]",
    "Liar(), LyingInt(7), LyingList([7]), LyingText('a')": "(<Liar>, 7, [7], 'a')",
    "cycle": "[1, ...]",
    "'\\ud800'": "'\\ud800'",
    "leave()": "raises SystemExit",
    "not python": "raises NameError",
    "not ( python": "raises SyntaxError",
    "push([1], 2)": "None; argument 1 became [1, 2]",
    "push(items=[], fail=True)": "raises AssertionError; argument items became [0]",
    "sorted([2, 1])": "[1, 2]",
    "sum(iter([2, 1]))": "3",
}


@pytest.fixture(params=[True, False], ids=["confined", "unconfined"], scope="module")
def sandbox(request):
    if request.param and (reason := missing_confinement()):
        pytest.skip(reason)
    return shared_sandbox(request.param)


def values(sandbox, *cases):
    run = sandbox.run_cases(MODULE, cases)
    assert run.failure is None
    return [value for outcome in run.outcomes for value in outcome.values]


def test_values_have_one_canonical_rendering(sandbox):
    assert dict(zip(RENDERINGS, values(sandbox, *RENDERINGS), strict=True)) == RENDERINGS


def test_long_values_are_cut_and_still_told_apart(sandbox):
    long = ["'a' * 9000 + 'b'", "'a' * 9000 + 'c'", "1 << 99999", "(1 << 99999) + 1", "itertools.count()"]
    cut = values(sandbox, *long)
    assert len(set(cut)) == len(long)
    assert {len(value) for value in cut} == {limits.VALUE_CHARACTERS}


def test_deep_values_are_cut(sandbox):
    *_, deep = values(sandbox, "x = []\nfor _ in range(5000): x = [x]\nx")
    assert deep == "[" * limits.VALUE_DEPTH + "..." + "]" * limits.VALUE_DEPTH


def test_statements_share_names_within_a_case_only(sandbox):
    assert values(sandbox, "a, b = 1, 2\na + b", "a") == ["(1, 2)", "3", "raises NameError"]


def test_showing_an_assigned_iterator_does_not_use_it_up(sandbox):
    assert values(sandbox, "pages = iter([1, 2])\nnext(pages)\npages") == ["[1, 2]", "1", "[2]"]


def test_an_exception_names_the_innermost_line_and_the_case_goes_on(sandbox):
    run = sandbox.run_cases(MODULE, ["pay(1)\nshare(4, 2)", "1 / 0"])
    assert run.outcomes == (
        Outcome(("raises ZeroDivisionError", "2"), crash_line=8),
        Outcome(("raises ZeroDivisionError",), crash_line=None),
    )


@pytest.mark.parametrize(
    ("source", "failure"),
    [
        ("\n\ndef broken(:", "SyntaxError on line 3"),
        ("import pydantic", "ModuleNotFoundError on line 1"),
        ("\nexit()", "SystemExit on line 2"),
        ("x = '\ud800'", "UnicodeEncodeError"),
        ("import os; os._exit(0)", "it exited early"),
    ],
    ids=ascii,
)
def test_a_module_that_does_not_load_runs_no_case(sandbox, source, failure):
    assert sandbox.run_cases(source, ["1", "2"]) == Run((NOT_RUN, NOT_RUN), failure)


def test_the_standard_library_works_with_its_lazy_imports(sandbox):
    source = "\n".join(f"import {name}" for name in interpreter.IMPORTABLE.split())
    expected = {
        "datetime.datetime.strptime('2 May 2024', '%d %b %Y').month": "5",
        "datetime.date(2024, 5, 2).strftime('%a')": "'Thu'",
        "calendar.month_name[2]": "'February'",
        "collections.Counter('abb').most_common(1)": "[('b', 2)]",
        "'\\N{EURO SIGN}'.encode('cp1252')": "b'\\x80'",
        "hashlib.md5(b'').hexdigest()[:4]": "'d41d'",
        "statistics.stdev([1, 3, 5])": "2",
        "re.sub(r'(a)', r'\\1\\1', 'a')": "'aa'",
        "functools.singledispatch(abs)(-1)": "1",
        "logging.getLogger().warning('careful')": "None",
        "divmod(10**20000, 10**9000)[1]": "0",
    }
    run = sandbox.run_cases(source, list(expected))
    assert [outcome.values for outcome in run.outcomes] == [(value,) for value in expected.values()]


def test_chance_and_clocks_repeat_in_every_case_and_in_a_new_server(sandbox):
    source = "import random, secrets, time, uuid"
    case = (
        "hash('a'), random.random(), random.Random().random(), secrets.token_hex(4), str(uuid.uuid4())\n"
        "time.time_ns(), time.sleep(86400), datetime.datetime.now(), datetime.date.today()"
    )
    first, second = sandbox.run_cases(source, [case, case]).outcomes
    sandbox.close()
    assert first == second == sandbox.run_cases(source, [case]).outcomes[0]
    assert "raises" not in first.values[0]
    assert first.values[1].endswith("datetime.date(2024, 1, 2))")


def test_execute_shows_both_streams_and_the_last_value(sandbox):
    snippet = "import sys\nprint('out')\nprint(object(), file=sys.stderr)\nshare(7.0, 2)"
    assert sandbox.execute(MODULE, snippet) == "out\n<object object>\n3.0"


def test_execute_shows_only_the_submitted_frames(sandbox):
    assert sandbox.execute("def check():\n    raise ValueError('no')", "print(1)\ncheck()").splitlines() == [
        "1",
        "Traceback (most recent call last):",
        "  snippet, line 2: check()",
        "  module.py, line 2: raise ValueError('no')",
        "ValueError: no",
    ]


def test_execute_runs_the_module_as_a_script_only_without_a_snippet(sandbox):
    source = "if __name__ == '__main__':\n    print('script')"
    assert (sandbox.execute(source, None), sandbox.execute(source, "1")) == ("script", "1")
