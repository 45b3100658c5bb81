"""Reads the example calls that come with a module: its doctests and its `.cases.jsonl`."""

import ast
import doctest
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NotRequired

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from code_review.authoring.awaiting import awaited, without_asyncio_run
from code_review.authoring.mutation.nodes import Function
from code_review.authoring.unusable import Unusable
from shipgym.errors import explain

_Documented = ast.Module | ast.ClassDef | Function


class _Call(TypedDict):
    function: str
    args: NotRequired[list[Any]]
    kwargs: NotRequired[dict[str, Any]]


_CALL = TypeAdapter(_Call)


def defined_names(tree: ast.Module) -> set[str]:
    return {node.name for node in tree.body if isinstance(node, Function | ast.ClassDef)}


def listed_cases(path: Path, tree: ast.Module) -> list[str]:
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise Unusable(f"{path.name} is not UTF-8 text") from None
    return [
        _listed_case(f"{path.name}, line {at}", line, tree)
        for at, line in enumerate(lines, 1)
        if line.strip()
    ]


def _listed_case(place: str, line: str, tree: ast.Module) -> str:
    try:
        call = _CALL.validate_python(json.loads(line))
    except ValidationError as error:
        raise Unusable(f"{place}: {explain(error)}") from None
    except (ValueError, RecursionError) as error:
        raise Unusable(f"{place}: not JSON ({error})") from None
    if "args" not in call and "kwargs" not in call:
        raise Unusable(f"{place}: args is missing")
    function = call["function"].strip()
    if function.partition(".")[0] not in defined_names(tree):
        raise Unusable(f"{place}: the module defines no {function}")
    keywords = [ast.keyword(name, _literal(value)) for name, value in call.get("kwargs", {}).items()]
    source = ast.unparse(
        ast.Call(ast.Name(function), [_literal(value) for value in call.get("args", [])], keywords)
    )
    return awaited(source, function, tree)


def _literal(value: Any) -> ast.expr:
    """`repr` would spell infinity as a name."""
    if isinstance(value, list):
        return ast.List([_literal(item) for item in value])
    if isinstance(value, dict):
        return ast.Dict([_literal(key) for key in value], [_literal(item) for item in value.values()])
    return ast.Constant(value)


def doctest_cases(tree: ast.Module, module_name: str) -> list[str]:
    """Only the examples' inputs are used: what the module does with them is the reference."""
    docstrings = [ast.get_docstring(node) or "" for node in ast.walk(tree) if isinstance(node, _Documented)]
    own = defined_names(tree)
    return [case for text in docstrings for case in _cases(list(_statements(text, module_name)), own)]


def _statements(docstring: str, module_name: str) -> Iterator[ast.stmt]:
    try:
        examples = doctest.DocTestParser().get_examples(docstring)
        statements = [statement for example in examples for statement in ast.parse(example.source).body]
    except (ValueError, SyntaxError):
        return
    for statement in map(without_asyncio_run, statements):
        match statement:
            case ast.ImportFrom(module=name) if name == module_name:
                pass
            case ast.Expr(ast.Call(ast.Name("print"), arguments)):
                yield from map(ast.Expr, arguments)
            case _:
                yield statement


def _cases(statements: list[ast.stmt], own: set[str]) -> Iterator[str]:
    """Each example, after the earlier ones that made or changed the variables that it uses."""
    for at, last in enumerate(statements):
        earlier = statements[:at]
        variables = {name for statement in earlier for name in _bound(statement)}
        needed, wanted = [last], _used(last) & variables
        for statement in reversed(earlier):
            if (_bound(statement) | _used(statement)) & wanted:
                needed.insert(0, statement)
                wanted |= _used(statement) & variables
        if isinstance(last, ast.Expr) and any(_used(statement) & own for statement in needed):
            yield "\n".join(map(ast.unparse, needed))


def _used(statement: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}


def _bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    if isinstance(statement, Function | ast.ClassDef):
        return {statement.name}
    return {n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
