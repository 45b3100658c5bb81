"""Small ways to make and read syntax nodes."""

import ast
import copy
from typing import Any, TypeVar

NodeT = TypeVar("NodeT", bound=ast.AST)
Function = ast.FunctionDef | ast.AsyncFunctionDef


def changed(node: NodeT, **fields: Any) -> NodeT:
    twin = copy.copy(node)
    for name, value in fields.items():
        setattr(twin, name, value)
    return twin


def call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), list(arguments), [])


def plus(node: ast.expr, amount: int) -> ast.expr:
    if (value := integer(node)) is not None:
        return ast.Constant(value + amount)
    return ast.BinOp(node, ast.Add() if amount > 0 else ast.Sub(), ast.Constant(abs(amount)))


def integer(node: ast.AST | None) -> int | None:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        inner = integer(node.operand)
        return None if inner is None else -inner
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def called(node: ast.AST) -> str:
    """The last name of what a call calls: "get" for `a.get(b)`."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", "")


def calling(node: ast.Call, name: str) -> ast.Call:
    return changed(
        node, func=changed(node.func, **{"id" if isinstance(node.func, ast.Name) else "attr": name})
    )


def without_keyword(node: ast.AST, name: str) -> list[ast.AST]:
    if isinstance(node, ast.Call) and any(keyword.arg == name for keyword in node.keywords):
        return [changed(node, keywords=[keyword for keyword in node.keywords if keyword.arg != name])]
    return []


def names_in(node: ast.AST) -> set[str]:
    return {getattr(inner, "id", None) or getattr(inner, "attr", "") for inner in ast.walk(node)} - {
        "",
        "self",
        "len",
    }
