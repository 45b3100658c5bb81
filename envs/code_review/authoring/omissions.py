"""Says which of a built module's functions gave no problem, and why."""

import ast
import re
from dataclasses import dataclass

from code_review.authoring.mutation.nodes import Function, names_in
from code_review.authoring.prove import MUTANTS_PER_KIND
from code_review.authoring.recording import CASES_PER_MODULE
from code_review.corpus.index import Module

# The limits on a module's tests and bugs suit one of up to this many functions.
ENOUGH_FUNCTIONS = 10
NAMES_SHOWN = 5

UNTESTED = "no test calls them; give them doctests, type hints or listed cases"
UNPROVEN = "no bug that was tried in them fails enough tests"
TOO_LARGE = (
    f"a module gets at most {CASES_PER_MODULE} tests and {MUTANTS_PER_KIND} tries of each kind of bug, "
    f"however large it is; split it into modules of up to {ENOUGH_FUNCTIONS} functions"
)


@dataclass(frozen=True)
class Omission:
    module: str
    functions: list[str]
    out_of: int
    reason: str

    def __str__(self) -> str:
        names = ", ".join(self.functions[:NAMES_SHOWN]) + ", ..." * (len(self.functions) > NAMES_SHOWN)
        share = f"{len(self.functions)} of its {self.out_of} functions"
        return f"{self.module} has no problem in {share} ({names}): {self.reason}."


def omissions(module: Module) -> list[Omission]:
    functions = _functions(ast.parse(module.reference))
    edited = {edit.start + 1 for bug in module.bugs for edit in bug.edits}
    tested = _named_by_tests(module, functions)
    too_large = len(functions) > ENOUGH_FUNCTIONS
    by_reason: dict[str, list[str]] = {}
    for name, function in functions.items():
        if edited.isdisjoint(range(function.lineno, (function.end_lineno or 0) + 1)):
            if name in tested:
                reason = TOO_LARGE if too_large else UNPROVEN
            else:
                reason = f"{UNTESTED}. If they have those, {TOO_LARGE}" if too_large else UNTESTED
            by_reason.setdefault(reason, []).append(name)
    return [Omission(module.name, names, len(functions), reason) for reason, names in by_reason.items()]


def _functions(parent: ast.Module | ast.ClassDef, prefix: str = "") -> dict[str, Function]:
    """Functions and methods. One that is nested in another is part of it."""
    found: dict[str, Function] = {}
    for node in parent.body:
        if isinstance(node, Function):
            found[prefix + node.name] = node
        elif isinstance(node, ast.ClassDef):
            found |= _functions(node, f"{prefix}{node.name}.")
    return found


def _named_by_tests(module: Module, functions: dict[str, Function]) -> set[str]:
    """Those that a test names, or that one of those does. Naming a class brings its special methods."""
    words = {word for case in module.cases for word in re.findall(r"\w+", case.source)}
    tested: set[str] = set()
    while new := {
        name for name in functions.keys() - tested if re.split(r"\.__", name)[0].split(".")[-1] in words
    }:
        tested |= new
        words.update(*(names_in(functions[name]) for name in new))
    return tested
