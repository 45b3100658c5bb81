"""The expert's edits, as new texts for single lines."""

import ast
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from code_review.authoring.mutation.sites import mutations
from code_review.modules.policies.repairs import REPAIRS


def line_repairs(code: str, numbers: Collection[int]) -> Iterator[tuple[int, str]]:
    """For these lines of the code's first function, each of which is a statement or a block's head."""
    function = ast.Module(ast.parse(code).body[:1], [])
    yield from _respellings(function, code.split("\n"), numbers)
    before = ast.unparse(function).split("\n")
    for mutation in mutations(function, REPAIRS):
        if (number := getattr(mutation.site.node, "lineno", 0)) in numbers:
            after = mutation.apply(function).split("\n")
            changed = [new for old, new in zip(before, after, strict=False) if old != new]
            if len(changed) == 1 and len(after) == len(before):
                yield number, changed[0].strip()


def _respellings(
    function: ast.Module, lines: list[str], numbers: Collection[int]
) -> Iterator[tuple[int, str]]:
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    bound = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    bound |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    for name in names:
        if name.lineno in numbers and name.id not in bound:
            for meant in get_close_matches(name.id, sorted(bound), cutoff=0.7):
                yield name.lineno, re.sub(rf"\b{name.id}\b", meant, lines[name.lineno - 1]).strip()
