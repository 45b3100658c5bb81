"""The request "checks": run plain statements, and say what each gave. What it should give stays outside."""

import ast
import warnings
from functools import cache, partial
from types import CodeType
from typing import Any

from .. import budget, limits, protocol, repeatable
from ..rendering import shorten
from .showing import tidied


def run_checks(checks: list[list[str]]) -> None:
    warnings.simplefilter("ignore")
    time_outs = 0
    for statements in checks:
        repeatable.reset()
        namespace: dict[str, Any] = {"__name__": "check"}
        values = []
        for statement in statements:
            # An import may take long, and only the first check pays for it.
            seconds = (
                limits.SUITE_CPU_SECONDS if statement.startswith("import ") else limits.CHECK_CPU_SECONDS
            )
            with budget.cpu_budget(seconds):
                values.append(_outcome(statement, namespace))
            if budget.is_spent():
                values[-1], time_outs = protocol.TIMES_OUT, time_outs + 1
                break
        protocol.send("checked", values=values)
        if time_outs:
            return


def _outcome(statement: str, namespace: dict[str, Any]) -> str:
    try:
        return shorten(tidied(budget.interruptibly(partial(_run, statement, namespace))))
    except BaseException as error:
        return f"raises {type(error).__name__}"


def _run(statement: str, namespace: dict[str, Any]) -> str:
    code, name = _compiled(statement)
    exec(code, namespace)
    return repr(namespace[name]) if name else ""


@cache
def _compiled(statement: str) -> tuple[CodeType, str | None]:
    """With the name that its value gets, if it has one. Varied checks share most of their statements."""
    match (tree := ast.parse(statement)).body:
        case [ast.Expr()]:
            return compile(f"_ = {statement}", "check", "exec"), "_"
        case [ast.Assign([ast.Name(name)])]:
            return compile(tree, "check", "exec"), name
    return compile(tree, "check", "exec"), None
