"""Checks what a reviewer claims: where the fault is, which input fails, and how much was changed."""

import ast
import builtins
import re
from difflib import SequenceMatcher
from symtable import symtable

from code_review.modules.generator import PullRequest
from code_review.modules.races import wrong_result
from code_review.modules.spelling import DATETIME_CLASSES
from code_review.sandbox import Sandbox, is_threaded
from code_review.sandbox.worker.protocol import IN_THREADS

MAX_STATEMENTS = 30
MAX_MENTIONS = 10
_LINES = re.compile(r"\blines? +(\d{1,6}(?: *(?:,|and|&|-|to) *\d{1,6})*)", re.IGNORECASE)
_CONSTRUCTORS = {
    "datetime",
    "Decimal",
    "Fraction",
    "set",
    "frozenset",
    "list",
    "tuple",
    "dict",
    "float",
    IN_THREADS,
}
_DATETIME = {*DATETIME_CLASSES, "utc", "fromisoformat"}
_PLAIN = (
    *(ast.Module, ast.Assign, ast.Expr, ast.Call, ast.Await, ast.keyword, ast.Constant),
    *(ast.List, ast.Tuple, ast.Set, ast.Dict, ast.UnaryOp, ast.USub, ast.Load, ast.Store),
)


def lines_named(text: str, last_line: int) -> set[int]:
    """From phrases such as "line 12" and "lines 3, 7-9"."""
    named: set[int] = set()
    for listing in _LINES.findall(text)[:MAX_MENTIONS]:
        for first, last in re.findall(r"(\d+)(?: *(?:-|to) *(\d+))?", listing)[:MAX_MENTIONS]:
            named.update(range(int(first), min(int(last or first), last_line) + 1))
    return named


def original_lines(lines: set[int], code: str, original: str) -> set[int]:
    """Where lines of the edited code stood in the author's own."""
    found = set()
    matcher = SequenceMatcher(None, code.split("\n"), original.split("\n"), autojunk=False)
    for _, start, stop, was_start, was_stop in matcher.get_opcodes():
        for line in lines.intersection(range(start + 1, stop + 1)):
            found.add(min(was_start + line - start, max(was_stop, was_start + 1)))
    return found


def changed_lines(code: str, original: str) -> int:
    """Lines added and removed, ignoring blank ones and trailing space."""
    old, new = ([line.rstrip() for line in text.split("\n") if line.strip()] for text in (original, code))
    kept = sum(block.size for block in SequenceMatcher(None, new, old, autojunk=False).get_matching_blocks())
    return len(old) + len(new) - 2 * kept


def is_plain_use(case: str, module: str) -> bool:
    """Whether a case only calls the module's public names with literals.

    A claimed failing input is run against the correct code too. Anything freer could read that code, or
    "fail" merely by noticing that the two differ.
    """
    try:
        tree = ast.parse(case)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    callables, members = _public_names(module)
    nodes = list(ast.walk(tree))
    reached = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
    reached |= {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
    taken = set(symtable(module, "module", "exec").get_identifiers()) | set(dir(builtins))
    variables = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}

    def allowed(node: ast.AST) -> bool:
        if isinstance(node, ast.Attribute):
            return node.attr in members and isinstance(node.ctx, ast.Load)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            # If its assignment raised, a variable called `eval` would still mean the builtin.
            return node.id not in taken and not node.id.startswith("_")
        if isinstance(node, ast.Name):
            return node.id in variables or (node.id in callables and id(node) in reached)
        return isinstance(node, _PLAIN)

    return 0 < len(tree.body) <= MAX_STATEMENTS and all(map(allowed, nodes))


def try_input(case: str, request: PullRequest, sandbox: Sandbox) -> tuple[str, str] | None:
    """What the author's code gives and what it should give, if they differ."""
    if request.threaded or is_threaded(case):
        return wrong_result(case, request, sandbox)
    [actual], [expected] = (
        sandbox.run_cases(code, [case]).outcomes for code in (request.code, request.reference)
    )
    if "times out" in expected.values:
        return None
    return next(
        ((got, wanted) for got, wanted in zip(actual.values, expected.values, strict=False) if got != wanted),
        None,
    )


def _public_names(module: str) -> tuple[set[str], set[str]]:
    callables, members = set(_CONSTRUCTORS), set(_DATETIME)
    for statement in ast.parse(module).body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            callables.add(statement.name)
        if isinstance(statement, ast.ClassDef):
            members |= {getattr(member, "name", "") for member in statement.body}
            stored = (
                node for node in ast.walk(statement) if isinstance(getattr(node, "ctx", None), ast.Store)
            )
            members |= {getattr(node, "attr", None) or getattr(node, "id", "") for node in stored}
    return {name for name in callables if name[:1] != "_"}, {name for name in members if name[:1] != "_"}
