"""Mistakes within one expression. Each operator gives the ways in which it can spoil a node."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import Any

from code_review.authoring.changes.source import Function, Source
from code_review.changes.index import Edit, Span

Operator = Callable[[Source, ast.AST], Iterator[Edit]]

BOUNDS = {ast.Lt: ("<", "<="), ast.LtE: ("<=", "<"), ast.Gt: (">", ">="), ast.GtE: (">=", ">")}
OPPOSITES = {
    ast.Eq: ("==", "!="), ast.NotEq: ("!=", "=="), ast.In: ("in", "not in"), ast.NotIn: ("not in", "in"),
    ast.Is: ("is", "is not"), ast.IsNot: ("is not", "is"), ast.Lt: ("<", ">"), ast.Gt: (">", "<"),
}  # fmt: skip
ARITHMETIC = {
    ast.Add: ("+", "-"), ast.Sub: ("-", "+"), ast.FloorDiv: ("//", "/"), ast.Div: ("/", "//"),
    ast.BitOr: ("|", "&"), ast.BitAnd: ("&", "|"), ast.LShift: ("<<", ">>"), ast.RShift: (">>", "<<"),
}  # fmt: skip
LOOKALIKES = """
    min/max any/all startswith/endswith strip/lstrip/rstrip find/rfind split/rsplit partition/rpartition
    lower/upper append/extend match/search/fullmatch keys/values floor/ceil ljust/rjust int/round str/repr
    list/set sorted/list get/pop setdefault/get remove/discard bisect_left/bisect_right index/rindex
    pop/popleft isdigit/isalnum ValueError/TypeError KeyError/IndexError
"""
COPIERS = {"list", "dict", "set", "copy", "deepcopy", "bytearray", "OrderedDict"}
PATTERN_SLIPS = (
    (r"(?<![\\(])\+", "*"),
    (r"(?<![\\(])\*", "+"),
    (r"(?<=[\])])\?", ""),
    (r"(?<!\\)\$(?=['\"]+$)", ""),
)


def _name_of(function: ast.expr) -> str:
    return function.id if isinstance(function, ast.Name) else getattr(function, "attr", "")


def _between(table: dict[Any, tuple[str, str]]) -> Operator:
    def operator(source: Source, node: ast.AST) -> Iterator[Edit]:
        match node:
            case (
                ast.Compare(left, [op], [right]) | ast.BinOp(left, op, right) | ast.AugAssign(left, op, right)
            ):
                if type(op) in table:
                    yield from source.reword(source.end(left), source.start(right), *table[type(op)])

    return operator


def and_or(source: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.BoolOp) and len(node.values) == 2:
        words = ("and", "or") if isinstance(node.op, ast.And) else ("or", "and")
        yield from source.reword(source.end(node.values[0]), source.start(node.values[1]), *words)


def off_by_one(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(1)):
            yield source.replace(node, source.span(left))
        case ast.Constant(int(value)) if (
            type(value) is int and source.after[slice(*source.span(node)[1:])].isdigit()
        ):
            yield from (source.replace(node, str(other)) for other in (value + 1, value - 1) if other >= 0)


def flipped_flag(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Constant(bool(value)):
            yield source.replace(node, str(not value))
        case ast.UnaryOp(ast.Not()):
            yield source.splice(source.start(node), source.start(node) + len("not "))


def falsy_for_none(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]):
            yield source.replace(node, *["not "] * isinstance(op, ast.Is), source.span(left))


def missed_case(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node, source.parents.get(node):
        case (ast.BoolOp(_, members), _) | (
            ast.Tuple(members) | ast.List(members) | ast.Set(members),
            ast.Compare() | ast.ExceptHandler(),
        ):
            yield from (source.drop_member(members, at) for at in range(len(members)) if len(members) > 1)
        case ast.Tuple(members), ast.Call(ast.Name("isinstance")) if len(members) > 2:
            yield from (source.drop_member(members, at) for at in range(len(members)))
        case ast.IfExp(_, body, other), _:
            yield from (source.replace(node, source.span(kept)) for kept in (body, other))


def swapped_arguments(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Call(function, [*_, one, other]) if _name_of(function) not in (
            "isinstance",
            "getattr",
            "hasattr",
        ):
            if type(one) is type(other) and not isinstance(one, ast.Starred):
                gap: Span = ("after", source.end(one), source.start(other))
                yield source.splice(
                    source.start(one), source.end(other), source.span(other), gap, source.span(one)
                )


def dropped_argument(source: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Call) and len(members := [*node.args, *node.keywords]) > 1:
        for at, member in enumerate(members):
            if isinstance(member, ast.keyword) or at == len(members) - 1:
                yield source.drop_member(members, at)


def lookalike(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Call(function) | ast.ExceptHandler(ast.Name() as function) if name := _name_of(function):
            others = {
                other
                for group in LOOKALIKES.split()
                if name in group.split("/")
                for other in group.split("/")
            }
            end = source.end(function)
            yield from (source.splice(end - len(name), end, other) for other in sorted(others - {name}))
        case ast.Break() | ast.Continue():
            yield source.replace(node, "continue" if isinstance(node, ast.Break) else "break")


def alias(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Call(function, [ast.Name() | ast.Attribute() as original], []) if (
            _name_of(function) in COPIERS
        ):
            yield source.replace(node, source.span(original))
        case ast.Call(ast.Attribute(original, "copy"), [], []) | ast.Subscript(
            original, ast.Slice(None, None, None), ast.Load()
        ):
            yield source.replace(node, source.span(original))


def skipped_conversion(source: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(source.parents.get(node), ast.Expr) or any(alias(source, node)):
        return
    match node:
        case ast.Call(ast.Attribute(value), [] | [ast.Constant()], []) if _name_of(value) != "self":
            yield source.replace(node, source.span(value))
        case ast.Call(function, [ast.Name() | ast.Attribute() | ast.Call() | ast.Subscript() as value], []):
            if _name_of(function) not in ("len", "type", "range", "super") and not _name_of(
                function
            ).endswith("Error"):
                yield source.replace(node, source.span(value))


def wrong_variable(source: Source, node: ast.AST) -> Iterator[Edit]:
    """One that the same function has used in the same way a few lines off, or has made from this one."""
    function = next((a for a in source.ancestors(node) if isinstance(a, Function)), None)
    if not (function and isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)):
        return
    bound = [
        (n.id, n) for n in ast.walk(function) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    ]
    names = {a.arg for a in ast.walk(function.args) if isinstance(a, ast.arg)} - {"self", "cls"}
    names |= {name for name, stored in bound if stored.lineno < node.lineno}
    if node.id not in names:
        return
    others = {
        other.id: other
        for other in ast.walk(function)
        if isinstance(other, ast.Name)
        and other.id in names - {node.id}
        and abs(other.lineno - node.lineno) <= 4
        and _role(source, other) == _role(source, node)
    }
    yield from (source.replace(node, source.span(other)) for other in others.values())


def _role(source: Source, name: ast.Name) -> tuple[type, str]:
    parent = source.parents[name]
    return type(parent), _name_of(parent.func) if isinstance(parent, ast.Call) else getattr(
        parent, "attr", ""
    )


def wrong_attribute(source: Source, node: ast.AST) -> Iterator[Edit]:
    function = next((a for a in source.ancestors(node) if isinstance(a, Function)), None)
    if function and isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        others = {
            other.attr: other
            for other in ast.walk(function)
            if isinstance(other, ast.Attribute)
            and getattr(other.value, "id", None) == node.value.id
            and other.attr != node.attr
            and type(source.parents[other]) is type(source.parents[node])
        }
        yield from (source.replace(node, source.span(other)) for other in list(others.values())[:2])


def loose_pattern(source: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Constant) and source.after[source.start(node) : source.end(node)].startswith(
        (b"r'", b'r"')
    ):
        for pattern, slip in PATTERN_SLIPS:
            for found in re.finditer(pattern.encode(), source.after[source.start(node) : source.end(node)]):
                yield source.splice(
                    source.start(node) + found.start(), source.start(node) + found.end(), slip
                )


OPERATORS: dict[str, Operator] = {
    "boundary": _between(BOUNDS),
    "inverted_condition": _between(OPPOSITES),
    "wrong_operator": _between(ARITHMETIC),
} | {
    operator.__name__: operator
    for operator in (
        and_or, off_by_one, flipped_flag, falsy_for_none, missed_case, swapped_arguments, dropped_argument,
        lookalike, alias, skipped_conversion, wrong_variable, wrong_attribute, loose_pattern,
    )
}  # fmt: skip
