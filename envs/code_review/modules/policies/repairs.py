"""The edits that the expert tries: the symmetric mutation operators, and the inverses of some others."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from code_review.authoring.mutation import OPERATORS
from code_review.authoring.mutation.nodes import Function, call, called, calling, changed, integer, plus
from code_review.authoring.mutation.sites import Operator, Replacement, Site

Found = Iterator[Replacement]


def respell(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in site.variables:
        yield from (ast.Name(name) for name in get_close_matches(node.id, site.variables, 1, 0.7))
    elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
        known = [inner.attr for inner in ast.walk(site.module) if isinstance(inner, ast.Attribute)]
        known += [inner.name for inner in ast.walk(site.module) if isinstance(inner, Function)]
        others = sorted(set(known) - {node.attr})
        yield from (changed(node, attr=name) for name in get_close_matches(node.attr, others, 1, 0.75))


def restore_shape(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Break):
        yield ast.Continue()
    elif (
        isinstance(node, ast.For | ast.While) and isinstance(node.body[-1], ast.Return) and len(node.body) > 1
    ):
        yield [changed(node, body=node.body[:-1]), node.body[-1]]
    elif isinstance(node, ast.Subscript) and site.field == "iter":
        yield node.value
    elif isinstance(node, ast.Assign) and site.function and not isinstance(node.targets[0], ast.Tuple):
        yield ast.AugAssign(node.targets[0], ast.Add(), node.value)  # type: ignore[arg-type]
    if isinstance(node, ast.For | ast.While):
        totals = {
            getattr(inner.target, "id", None) for inner in ast.walk(node) if isinstance(inner, ast.AugAssign)
        }
        filled = {
            getattr(inner.func.value, "id", None)
            for inner in ast.walk(node)
            if isinstance(inner, ast.Call)
            and isinstance(inner.func, ast.Attribute)
            and called(inner) == "append"
        }
        for names, start in ((totals, "0"), (filled, "[]")):
            for name in sorted(filter(None, names - set(site.variables))):
                yield [*ast.parse(f"{name} = {start}").body, node]


def restore_default(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load) and integer(node.slice) is None:
        getter = ast.Attribute(node.value, "get")
        yield from (ast.Call(getter, [node.slice, *more], []) for more in ([], [ast.Constant(0)]))
    elif isinstance(node, ast.Call) and len(node.args) == 1 and called(node) in ("get", "pop", "next"):
        yield from (changed(node, args=[*node.args, ast.Constant(value)]) for value in (0, None))
    elif isinstance(node, ast.Call) and len(node.args) == 1 and called(node) in ("min", "max"):
        yield changed(node, keywords=[*node.keywords, ast.keyword("default", ast.Constant(0))])


def restore_arithmetic(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.BinOp):
        if isinstance(node.op, ast.Sub):
            yield from (call("abs", node), call("max", ast.Constant(0), node))
        elif isinstance(node.op, ast.Add):
            yield changed(node, op=ast.Mult())
        elif isinstance(node.op, ast.Mult):
            yield changed(node, op=ast.Div())
        elif isinstance(node.op, ast.Div):
            yield ast.IfExp(node.right, node, ast.Constant(0.0))
        yield from (plus(node, 1), plus(node, -1))
    elif isinstance(node, ast.Call) and called(node) in ("int", "list"):
        yield calling(node, "round" if called(node) == "int" else "sorted")
    elif isinstance(node, ast.Call) and called(node) == "round" and len(node.args) == 2:
        yield changed(node, args=[node.args[0], plus(node.args[1], 1)])
    elif isinstance(node, ast.Call) and called(node) == "round" and isinstance(node.args[0], ast.BinOp):
        yield changed(node.args[0], op=ast.FloorDiv())


def negate(site: Site) -> Found:
    if site.field == "test" and isinstance(site.node, ast.Name | ast.Attribute | ast.Call):
        yield ast.UnaryOp(ast.Not(), site.node)


_SYMMETRIC = (
    *("off_by_one", "wrong_condition", "wrong_operator", "wrong_sign", "wrong_function", "wrong_index"),
    *("swapped_arguments", "precision", "wrong_constant", "wrong_variable"),
)
REPAIRS: dict[str, Operator] = {
    **{repair.__name__: repair for repair in (respell, restore_shape, restore_default, negate)},
    **{kind: OPERATORS[kind] for kind in _SYMMETRIC},
    "restore_arithmetic": restore_arithmetic,
}
