"""Reads blocks of statements for the concurrent operators, which mostly move one past its neighbour."""

import ast
from collections.abc import Iterator
from typing import NamedTuple, TypeGuard

from code_review.authoring.mutation.nodes import called, changed
from code_review.authoring.mutation.sites import Site


class Neighbours(NamedTuple):
    """Two statements in a row, in the body of `owner`."""

    first: ast.stmt
    second: ast.stmt
    owner: ast.AST

    def replaced_by(self, *statements: ast.stmt) -> ast.AST:
        body = body_of(self.owner)
        at = body.index(self.first)
        return changed(self.owner, body=[*body[:at], *statements, *body[at + 2 :]])


def body_of(node: ast.AST) -> list[ast.stmt]:
    body = getattr(node, "body", None)
    return body if isinstance(body, list) else []


def neighbours(site: Site) -> Iterator[Neighbours]:
    if not isinstance(site.node, ast.ClassDef):
        body = [statement for statement in body_of(site.node) if not is_docstring(statement)]
        for at in range(len(body) - 1):
            yield Neighbours(body[at], body[at + 1], site.node)


def is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def is_locking(node: ast.AST) -> TypeGuard[ast.With]:
    """A `with` that names existing objects. In threaded code, those are locks."""
    return isinstance(node, ast.With) and not any(
        isinstance(item.context_expr, ast.Call) or item.optional_vars for item in node.items
    )


def method_call(statement: ast.AST) -> str:
    """For the statement `worker.join()`, or a loop over nothing else, "join"."""
    if isinstance(statement, ast.For) and len(statement.body) == 1:
        statement = statement.body[0]
    return called(statement.value) if isinstance(statement, ast.Expr) else ""


def calls_in(*nodes: ast.AST) -> set[str]:
    return {called(inner) for node in nodes for inner in ast.walk(node)} - {""}


def contains(node: ast.AST, *kinds: type[ast.AST]) -> bool:
    return any(isinstance(inner, kinds) for inner in ast.walk(node))


def call_on(target: ast.expr, method: str) -> ast.stmt:
    return ast.Expr(ast.Call(ast.Attribute(target, method), [], []))
