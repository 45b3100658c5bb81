"""Operators that slip within one expression."""

import ast
from collections.abc import Iterator

from code_review.authoring.mutation.nodes import (
    call,
    called,
    calling,
    changed,
    integer,
    plus,
    without_keyword,
)
from code_review.authoring.mutation.sites import Replacement, Site

Found = Iterator[Replacement]

_BOUNDARY = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_OPPOSITE = {
    **{
        ast.Lt: ast.Gt,
        ast.Gt: ast.Lt,
        ast.LtE: ast.GtE,
        ast.GtE: ast.LtE,
        ast.Eq: ast.NotEq,
        ast.NotEq: ast.Eq,
    },
    **{ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is},
}
_ARITHMETIC = {
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Div: ast.Mult, ast.Pow: ast.Mult},
    **{ast.FloorDiv: ast.Mod, ast.Mod: ast.FloorDiv, ast.BitOr: ast.BitAnd, ast.BitAnd: ast.BitOr},
}
_TWINS = {"min": "max", "max": "min", "any": "all", "all": "any", "startswith": "endswith"}
_TWINS |= {
    "bisect_left": "bisect_right",
    "bisect_right": "bisect_left",
    "popleft": "pop",
    "rpartition": "partition",
}
_ROUNDERS = {"round": "int", "ceil": "int", "floor": "round"}
_TIDIERS = {"strip", "lstrip", "rstrip", "lower", "upper", "casefold", "copy"}


def misspelt_name(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in site.variables:
        yield from (ast.Name(typo) for typo in _typos(node.id))
    elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
        yield from (changed(node, attr=typo) for typo in _typos(node.attr))


def _typos(name: str) -> list[str]:
    middle = len(name) // 2
    swapped = name[:middle] + name[middle + 1 : middle + 2] + name[middle : middle + 1] + name[middle + 2 :]
    return [name[:-1] if name.endswith("s") else swapped] if len(name) > 3 else []


def wrong_variable(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in site.variables:
        at = site.variables.index(node.id)
        # Neighbouring variables tend to be alike, as `start` and `end` are.
        yield from (ast.Name(name) for name in site.variables[max(0, at - 1) : at + 2] if name != node.id)


def wrong_index(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Subscript) and (index := integer(node.slice)) is not None:
        yield from (changed(node, slice=ast.Constant(other)) for other in (index + 1, index - 1))
    elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.BinOp) and integer(node.slice.right):
        yield changed(node, slice=node.slice.left)


def lost_default(site: Site) -> Found:
    node = site.node
    yield from without_keyword(node, "default")
    if isinstance(node, ast.Call) and called(node) in ("get", "pop", "next") and len(node.args) == 2:
        yield changed(node, args=node.args[:1])
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.args:
        if called(node) in ("get", "setdefault"):
            yield ast.Subscript(node.func.value, node.args[0])
    elif isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or) and site.field != "test":
        yield node.values[0]
    elif isinstance(node, ast.arguments) and node.defaults:
        yield changed(node, defaults=node.defaults[1:])


def off_by_one(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Compare):
        yield from _each_comparison(node, _BOUNDARY)
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub) and integer(node.right) == 1:
        yield node.left
    elif isinstance(node, ast.expr) and not isinstance(node, ast.BinOp):
        in_range = called(site.parent) == "range" and site.field == "args"
        if in_range or (isinstance(site.parent, ast.Slice) and site.field != "step"):
            yield from (plus(node, 1), plus(node, -1))


def wrong_operator(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.BinOp | ast.AugAssign) and type(node.op) in _ARITHMETIC:
        yield changed(node, op=_ARITHMETIC[type(node.op)]())


def wrong_sign(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        yield node.operand
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub) and integer(node.right) is None:
        yield changed(node, left=node.right, right=node.left)


def wrong_condition(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        yield from _each_comparison(node, _OPPOSITE)
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield node.operand
    elif isinstance(node, ast.BoolOp):
        yield changed(node, op=ast.And() if isinstance(node.op, ast.Or) else ast.Or())


def lost_condition(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.BoolOp):
        for at in range(len(node.values)):
            rest = node.values[:at] + node.values[at + 1 :]
            yield changed(node, values=rest) if len(rest) > 1 else rest[0]
    elif isinstance(node, ast.comprehension) and node.ifs:
        yield changed(node, ifs=node.ifs[1:])


def _each_comparison(node: ast.Compare, swaps: "dict[type[ast.cmpop], type[ast.cmpop]]") -> Found:
    for at, operator in enumerate(node.ops):
        if type(operator) in swaps:
            yield changed(node, ops=[*node.ops[:at], swaps[type(operator)](), *node.ops[at + 1 :]])


def swapped_arguments(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Call) and called(node) not in ("min", "max", "isinstance"):
        for at in range(len(node.args) - 1):
            first, second = node.args[at : at + 2]
            if not isinstance(first, ast.Constant) and not isinstance(second, ast.Constant):
                yield changed(node, args=[*node.args[:at], second, first, *node.args[at + 2 :]])
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        yield changed(node, left=node.right, right=node.left)


def wrong_constant(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float) and site.field != "slice":
        yield ast.Constant(node.value + 1 if isinstance(node.value, int) else round(node.value * 2, 6) or 1.0)
        if isinstance(node.value, int) and node.value > 0:
            yield ast.Constant(node.value - 1)


def wrong_function(site: Site) -> Found:
    if isinstance(site.node, ast.Call) and called(site.node) in _TWINS:
        yield calling(site.node, _TWINS[called(site.node)])


def lost_clamp(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Call) and called(node) in ("min", "max") and len(node.args) == 2:
        yield from (argument for argument in node.args if not isinstance(argument, ast.Constant))


def lost_tidying(site: Site) -> Found:
    """A missing sort, copy or normalisation."""
    node = site.node
    yield from without_keyword(node, "reverse") + without_keyword(node, "key")
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and called(node) in _TIDIERS:
        yield node.func.value
    elif isinstance(node, ast.Call) and len(node.args) == 1 and called(node) == "sorted":
        yield call("list", node.args[0])
    elif (
        isinstance(node, ast.Call)
        and len(node.args) == 1
        and called(node) in ("list", "dict", "reversed", "set")
    ):
        yield node.args[0]


def precision(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div | ast.FloorDiv):
        yield changed(node, op=ast.FloorDiv() if isinstance(node.op, ast.Div) else ast.Div())
        product = node.left
        if isinstance(product, ast.BinOp) and (type(product.op), type(node.op)) == (ast.Mult, ast.FloorDiv):
            yield changed(product, left=changed(node, left=product.left))
    elif isinstance(node, ast.Call) and called(node) == "round" and len(node.args) == 2:
        yield changed(node, args=[node.args[0], plus(node.args[1], -1)])


def lost_abs(site: Site) -> Found:
    if isinstance(site.node, ast.Call) and called(site.node) in ("abs", "fabs") and site.node.args:
        yield site.node.args[0]


def rounding(site: Site) -> Found:
    node = site.node
    yield from without_keyword(node, "rounding")
    if isinstance(node, ast.Call) and called(node) in _ROUNDERS and node.args:
        yield call(_ROUNDERS[called(node)], node.args[0]) if len(node.args) == 1 else node.args[0]
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.FloorDiv):
        yield call("round", changed(node, op=ast.Div()))
