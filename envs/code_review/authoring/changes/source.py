"""One changed file, as its operators see it. They splice bytes, so comments and layout stay as they were."""

import ast
import warnings
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from code_review.changes.index import Edit, Span
from code_review.repositories.diffs import Opcode, differences

Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Candidate:
    kind: str
    line: int
    """One that a test must run in order to meet it."""
    edits: tuple[Edit, ...]


def parse(content: bytes) -> ast.Module | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(content.decode("utf-8-sig"))
        except (SyntaxError, ValueError, RecursionError):
            return None


def line_starts(content: bytes) -> list[int]:
    return [
        len(BOM_UTF8) * content.startswith(BOM_UTF8),
        *accumulate(map(len, content.splitlines(keepends=True))),
    ]


class Source:
    def __init__(self, path: str, before: bytes, after: bytes) -> None:
        self.path, self.before, self.after = path, before, after
        self.differences: list[Opcode] = differences(before, after)
        self.added = {at + 1 for *_, start, end in self.differences for at in range(start, end)}
        self.starts = line_starts(after)
        self.module = parse(after) or ast.Module([], [])

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.module) for child in ast.iter_child_nodes(node)}

    @cached_property
    def functions(self) -> list[Function]:
        return [node for node in ast.walk(self.module) if isinstance(node, Function)]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def function_at(self, line: int) -> Function | None:
        """The innermost whose body holds the line."""
        holding = [f for f in self.functions if f.body[0].lineno <= line <= (f.end_lineno or 0)]
        return max(holding, key=lambda function: function.lineno, default=None)

    def start(self, node: Any) -> int:
        return int(self.starts[node.lineno - 1] + node.col_offset)

    def end(self, node: Any) -> int:
        return int(self.starts[node.end_lineno - 1] + node.end_col_offset)

    def span(self, node: ast.AST) -> Span:
        return "after", self.start(node), self.end(node)

    def whole_lines(self, first: Any, last: Any = None) -> Span:
        return "after", self.starts[first.lineno - 1], self.starts[(last or first).end_lineno]

    def splice(self, start: int, end: int, *parts: str | Span) -> Edit:
        return Edit(path=self.path, start=start, end=end, parts=parts)

    def replace(self, node: ast.AST, *parts: str | Span) -> Edit:
        return self.splice(self.start(node), self.end(node), *parts)

    def reword(self, start: int, end: int, old: str, new: str) -> Iterator[Edit]:
        """If the word stands once in those bytes."""
        if self.after.count(old.encode(), start, end) == 1:
            at = self.after.index(old.encode(), start, end)
            yield self.splice(at, at + len(old), new)

    def drop_member(self, members: list[Any], at: int) -> Edit:
        """Of a list with commas or operators between its members."""
        if at:
            return self.splice(self.end(members[at - 1]), self.end(members[at]))
        return self.splice(self.start(members[0]), self.start(members[1]))
