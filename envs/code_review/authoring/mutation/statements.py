"""Operators that lose, move or change a whole statement."""

import ast
from collections.abc import Iterator

from code_review.authoring.mutation.nodes import Function, called, changed, integer, names_in
from code_review.authoring.mutation.sites import Replacement, Site

Found = Iterator[Replacement]


def missing_guard(site: Site) -> Found:
    if not _guards_a_divisor(site):
        yield from _without_guard(site.node)


def division_by_zero(site: Site) -> Found:
    if _guards_a_divisor(site):
        yield from _without_guard(site.node)


def _without_guard(node: ast.AST) -> Found:
    if isinstance(node, ast.If) and not node.orelse:
        if isinstance(node.body[-1], ast.Return | ast.Raise | ast.Continue | ast.Break):
            yield []
    elif isinstance(node, ast.IfExp):
        yield node.orelse if isinstance(node.body, ast.Constant) else node.body


def _guards_a_divisor(site: Site) -> bool:
    if not isinstance(site.node, ast.If | ast.IfExp) or site.function is None:
        return False
    test = site.node.test
    if isinstance(test, ast.Compare) and integer(test.comparators[0]) not in (0, 1):
        return False
    return any(
        isinstance(inner, ast.BinOp)
        and isinstance(inner.op, ast.Div | ast.FloorDiv | ast.Mod)
        and names_in(inner.right) & names_in(test)
        for inner in ast.walk(site.function)
    )


def early_return(site: Site) -> Found:
    """The return after a loop is indented into it."""
    function = site.node
    if isinstance(function, Function) and len(function.body) > 1:
        *before, loop, last = function.body
        if isinstance(loop, ast.For | ast.AsyncFor | ast.While) and isinstance(last, ast.Return):
            yield changed(function, body=[*before, changed(loop, body=[*loop.body, last])])


def skipped_item(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Continue):
        yield ast.Break()
    elif site.field == "iter" and isinstance(node, ast.expr) and _can_be_sliced(node):
        yield ast.Subscript(node, ast.Slice(ast.Constant(1)))
        yield ast.Subscript(node, ast.Slice(None, ast.Constant(-1)))


def _can_be_sliced(node: ast.expr) -> bool:
    return isinstance(node, ast.Name | ast.Attribute) or called(node) in ("sorted", "split")


def uninitialised_variable(site: Site) -> Found:
    if _is_initialisation(site):
        yield []


def _is_initialisation(site: Site) -> bool:
    node = site.node
    if not isinstance(node, ast.Assign | ast.AnnAssign) or site.parent is not site.function:
        return False
    return (
        isinstance(node.value, ast.Constant | ast.List | ast.Dict)
        and site.function.name != "reset"
        and (site.function.name == "__init__" or "self" not in ast.unparse(node))
    )


def lost_update(site: Site) -> Found:
    node = site.node
    if site.function is None or site.function.name == "__init__" or _is_initialisation(site):
        return
    stores = isinstance(node, ast.Assign) and (
        site.parent is not site.function or not isinstance(node.targets[0], ast.Name | ast.Tuple)
    )
    calls = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call | ast.Await)
    if stores or calls or isinstance(node, ast.AugAssign | ast.Delete):
        yield []


def overwritten_total(site: Site) -> Found:
    if isinstance(site.node, ast.AugAssign) and isinstance(site.node.op, ast.Add):
        yield ast.Assign([site.node.target], site.node.value)
