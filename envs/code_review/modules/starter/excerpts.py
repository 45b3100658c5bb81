"""Cuts a function out of its module, as a small module with its own cases and proven bugs."""

import ast
from copy import deepcopy
from dataclasses import dataclass
from functools import cache

from code_review.corpus.index import Bug, Edit, Module, from_mask, to_mask
from code_review.modules.starter.functions import Function, functions
from code_review.modules.starter.levels import SUSPECTS
from shipgym.core.seeding import Split

MAX_BODY_LINES = 12
MAX_CASE_LENGTH = 200
LEAST_CASES, MOST_CASES = 12, 40
LEAST_FAILING = 2
"""One case to show, and one to hide."""


@dataclass(frozen=True, eq=False)
class Excerpt:
    module: Module
    """The function, and below it whatever it needs from the rest of its module."""
    length: int
    """The function's own lines."""
    function: Function
    shift: int
    """From a line's place in its own module to its place here."""


@cache
def excerpts(split: Split, docstrings: bool) -> list[Excerpt]:
    return [cut(function, docstrings) for function in functions(split) if _stands_alone(function)]


def _stands_alone(function: Function) -> bool:
    node = function.node
    return (
        node in function.tree.body
        and len(function.uses) >= SUSPECTS
        and ast.get_docstring(node) is not None
        and (node.end_lineno or 0) - (node.body[0].end_lineno or 0) <= MAX_BODY_LINES
        # What the function needs comes below it, too late for a default.
        and not any(isinstance(n, ast.Name) for default in node.args.defaults for n in ast.walk(default))
        and len(_own_cases(function)) >= LEAST_CASES
    )


def _own_cases(function: Function) -> list[int]:
    return [
        index
        for index, case in enumerate(function.module.cases)
        if case.source.startswith(f"{function.node.name}(")
        and len(case.expected) == 1
        and len(case.source + case.expected[0]) <= MAX_CASE_LENGTH
    ][:MOST_CASES]


@cache
def cut(function: Function, docstring: bool) -> Excerpt:
    module, node, cases = function.module, function.node, _own_cases(function)
    first = node.body[0].lineno - 1 if docstring else node.body[0].end_lineno or 0
    lines = [_signature(node), *module.reference.split("\n")[first : node.end_lineno]]
    shift = 1 - first
    source = "\n\n\n".join(["\n".join(lines), *_needed(function, cases)]) + "\n"
    bugs = [
        _narrowed(bug, cases, shift)
        for bug in module.bugs
        if bug.level == "easy" and _rewrites_one_line(bug) and bug.edits[0].start in function.uses
    ]
    own = {
        "reference": source,
        "cases": tuple(module.cases[index] for index in cases),
        "bugs": tuple(bug for bug in bugs if len(from_mask(bug.crashing)) >= LEAST_FAILING),
    }
    return Excerpt(module.model_copy(update=own), len(lines), function, shift)


def _signature(function: ast.FunctionDef) -> str:
    """Without annotations, which cost tokens."""
    arguments = deepcopy(function.args)
    for argument in ast.walk(arguments):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    return f"def {function.name}({ast.unparse(arguments)}):"


def _needed(function: Function, cases: list[int]) -> list[str]:
    """The module's imports, constants and helpers that the function or its cases reach."""
    others = [statement for statement in function.tree.body if statement is not function.node]
    calls = [ast.parse(function.module.cases[index].source) for index in cases]
    wanted = _read_in(*function.node.body, *calls)
    kept: list[ast.stmt] = []
    while more := [s for s in others if s not in kept and not wanted.isdisjoint(_defined_by(s))]:
        kept += more
        wanted |= _read_in(*more)
    lines = function.module.reference.split("\n")
    return ["\n".join(lines[_first_line(s) - 1 : s.end_lineno]) for s in others if s in kept]


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])


def _read_in(*trees: ast.AST) -> set[str]:
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _defined_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name for alias in statement.names}
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    return {n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def _rewrites_one_line(bug: Bug) -> bool:
    return [(edit.stop - edit.start, len(edit.lines)) for edit in bug.edits] == [(1, 1)]


def _narrowed(bug: Bug, cases: list[int], shift: int) -> Bug:
    def among_the_cases(mask: str) -> str:
        return to_mask(cases.index(index) for index in from_mask(mask) if index in cases)

    [edit] = bug.edits
    moved = Edit(edit.start + shift, edit.stop + shift, edit.lines)
    masks = {"failing": among_the_cases(bug.failing), "crashing": among_the_cases(bug.crashing)}
    return bug.model_copy(update={"edits": (moved,), **masks})
