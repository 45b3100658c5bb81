"""A telling check, cut down and written out as a regression test."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from code_review.repositories.witness import RAISES, Telling
from code_review.sandbox.worker import limits
from code_review.sandbox.worker.trees.showing import ADDRESS

_VARIABLE = re.compile(r"\bv\d+\b")
_ASSIGNED = re.compile(r"^v\d+ = ")


@dataclass(frozen=True)
class Example:
    setup: Sequence[tuple[str, str]]
    """Statements, each with what it gives."""
    expression: str
    right: str
    wrong: str

    def as_test(self, name: str) -> str:
        lines = []
        for statement, value in self.setup:
            lines += (
                ["with contextlib.suppress(BaseException):", f"    {statement}"]
                if value.startswith(RAISES)
                else [statement]
            )
        if self.right.startswith(RAISES):
            lines += ["with pytest.raises(BaseException) as caught:", f"    {self.expression}"]
            lines += [f"assert caught.typename == {self.right.removeprefix(RAISES)!r}"]
        elif not self.right:
            lines += [self.expression]
        elif "0x..." in self.right:
            lines += [f"assert re.sub({ADDRESS!r}, '0x...', repr({self.expression})) == {self.right!r}"]
        else:
            lines += [f"assert repr({self.expression}) == {self.right!r}"]
        return "\n    ".join([f"def test_{name}():", *lines]) + "\n"


def example_of(telling: Telling) -> Example | None:
    """Its first wrong value, unless that is too long to be written out."""
    at = telling.misses(telling.wrong)[0]
    if len(telling.right[at]) >= limits.VALUE_CHARACTERS:
        return None
    setup = [(telling.statements[n], telling.right[n]) for n in needed_for(telling, [at])[:-1]]
    return Example(setup, expression_of(telling.statements[at]), telling.right[at], telling.wrong[at])


def needed_for(telling: Telling, wanted: Sequence[int]) -> list[int]:
    """The places of those statements, of the imports, and of all that touch their variables before them."""
    names, needed = set[str](), []
    for at, statement in reversed(list(enumerate(telling.statements[: max(wanted) + 1]))):
        used = set(_VARIABLE.findall(statement))
        if at in wanted or used & names or statement.startswith("import "):
            names |= used
            needed.append(at)
    return needed[::-1]


def expression_of(statement: str) -> str:
    return _ASSIGNED.sub("", statement, count=1)


def examples_of(tellings: Sequence[Telling]) -> list[Example]:
    """From the tests' own inputs."""
    return [example for telling in tellings if not telling.varied and (example := example_of(telling))]


def regression_test(examples: Sequence[Example]) -> str:
    tests = [example.as_test(f"regression_{number}") for number, example in enumerate(examples, 1)]
    return "\n\n".join(["import contextlib\nimport re\n\nimport pytest\n", *tests])
