"""The request "snippet": run code beside the repository, and show what a terminal would."""

import ast
import linecache
import sys
from functools import partial
from typing import Any

from .. import budget, limits, protocol
from ..snippets import Terminal
from .showing import SNIPPET, described, tidied


class _TidyTerminal(Terminal):
    def write(self, text: str) -> int:
        super().write(tidied(text))
        return len(text)


def run_snippet(code: str) -> None:
    sys.stdout = sys.stderr = _TidyTerminal()
    linecache.cache[SNIPPET] = (len(code), None, code.splitlines(keepends=True), SNIPPET)
    with budget.cpu_budget(limits.SNIPPET_CPU_SECONDS):
        try:
            ending = tidied(budget.interruptibly(partial(_run, code)))
        except BaseException as error:
            ending = described(error)
    if budget.is_spent():
        ending = f"Stopped: {protocol.OUT_OF_TIME}."
    protocol.send("finished", text=ending[: limits.ENDING_CHARACTERS])


def _run(code: str) -> str:
    """The repr of the last expression, or nothing."""
    statements = ast.parse(code, SNIPPET).body
    namespace: dict[str, Any] = {"__name__": "__main__"}
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, []), SNIPPET, "exec"), namespace)
    if not isinstance(last, ast.Expr):
        return ""
    value = eval(compile(ast.Expression(last.value), SNIPPET, "eval"), namespace)
    return "" if value is None else repr(value)
