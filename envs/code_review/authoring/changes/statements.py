"""Mistakes that leave something out or do it too early, and so do not show on the face of a diff."""

import ast
from collections.abc import Iterator

from code_review.authoring.changes.expressions import Operator
from code_review.authoring.changes.source import Source
from code_review.changes.index import Edit, Span

LONGEST_BRANCH = 8


def _block_of(source: Source, node: ast.AST) -> list[ast.stmt]:
    parent = source.parents.get(node)
    blocks = (getattr(parent, name, None) for name in ("body", "orelse", "finalbody"))
    return next((block for block in blocks if isinstance(block, list) and node in block), [])


def _drop(source: Source, first: ast.stmt, last: ast.stmt) -> Edit:
    """With the comments just above it, which would point at the gap, and without doubling a blank line."""
    _, start, end = source.whole_lines(first, last)
    lines, top = source.after.splitlines(), first.lineno - 1
    while top and lines[top - 1].lstrip().startswith(b"#"):
        top -= 1
    below = lines[last.end_lineno or 0 :][:1]
    if below and not below[0].strip() and (not lines[top - 1].strip() or lines[top - 1].endswith(b":")):
        end = source.starts[(last.end_lineno or 0) + 1]
    return source.splice(min(start, source.starts[top]), end)


def _is_new(source: Source, first: ast.stmt, last: ast.stmt) -> bool:
    """Or the diff would show its removal."""
    lines = range(first.lineno, (last.end_lineno or 0) + 1)
    return len(lines) <= LONGEST_BRANCH and source.added.issuperset(lines)


def missed_branch(source: Source, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.If) or not _is_new(source, node, node.body[-1]):
        return
    is_elif = source.after.startswith(b"elif", source.start(node))
    if is_elif or (not node.orelse and len(_block_of(source, node)) > 1):
        yield _drop(source, node, node.body[-1])


def dropped_statement(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case (
            ast.Expr(ast.Call())
            | ast.AugAssign()
            | ast.Assign()
            | ast.Delete()
            | ast.Continue()
            | ast.Break()
        ):
            if (
                len(_block_of(source, node)) > 1
                and _is_new(source, node, node)
                and source.function_at(node.lineno)
            ):
                yield _drop(source, node, node)


def _changes_state(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Attribute() | ast.Subscript()]) | ast.AugAssign(
            ast.Attribute() | ast.Subscript()
        ):
            return True
        case ast.Expr(ast.Call(ast.Attribute())) | ast.Delete():
            return True
    return False


def state_after_exception(source: Source, node: ast.AST) -> Iterator[Edit]:
    """A change that comes before the check that may raise, or a clean-up that only success reaches."""
    match node:
        case ast.If(_, [ast.Raise()], []) | ast.Assign(_, ast.Call()) | ast.Expr(ast.Call()):
            block = _block_of(source, node)
            for later in block[block.index(node) + 1 :][:1] if block else ():
                if _changes_state(later) and not _changes_state(node):
                    check, change = source.whole_lines(node), source.whole_lines(later)
                    yield source.splice(check[1], change[2], change, ("after", check[2], change[1]), check)
        case ast.Try(body, [], [], cleanup) if body[0].lineno > node.lineno:
            step = body[0].col_offset - node.col_offset
            lines = [
                n for part in (body, cleanup) for n in range(part[0].lineno, (part[-1].end_lineno or 0) + 1)
            ]
            parts: list[Span] = [
                ("after", min(source.starts[n - 1] + step, source.starts[n] - 1), source.starts[n])
                for n in lines
            ]
            yield source.splice(*source.whole_lines(node)[1:], *parts)


OPERATORS: dict[str, Operator] = {
    f.__name__: f for f in (missed_branch, dropped_statement, state_after_exception)
}
