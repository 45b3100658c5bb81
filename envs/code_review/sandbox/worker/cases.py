"""The request "cases": load a module, and render what each statement of each case gives."""

import ast
import itertools
from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Any

from . import budget, limits, protocol, repeatable, submission
from .awaiting import Evaluator
from .rendering import render, shorten

FILENAME = "case"
# Not identifiers, so they cannot clash with a name in the module or the case.
WATCH = "<watch>"
VALUE = "<value>"
UNCHANGING = (int, float, str, bytes, date)


def run_cases(source: str, cases: list[str]) -> None:
    parsed = [parse_case(case) for case in cases]
    namespace = _load(source)
    if namespace is None:
        return
    protocol.send("loaded", statement_counts=[len(statements) for statements in parsed])
    time_outs = 0
    for statements in parsed:
        if time_outs == limits.TIME_OUTS_PER_RUN:
            protocol.send("failed", reason=protocol.OUT_OF_TIME)
            return
        repeatable.reset()
        case = Case(namespace)
        with budget.cpu_budget(limits.CASE_CPU_SECONDS):
            values = [shorten(case.run(statement)) for statement in statements]
        time_outs += budget.is_spent()
        protocol.send("case", values=values, crash_line=case.crash_line)


def parse_case(case: str) -> list[ast.stmt]:
    """The case's statements. One that cannot be used is a single statement that raises SyntaxError."""
    try:
        statements = ast.parse(case).body
        if len(statements) <= limits.STATEMENTS_PER_CASE:
            return statements
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        pass
    return ast.parse("raise SyntaxError").body


def _load(source: str) -> dict[str, Any] | None:
    """The module's namespace, or None after telling the caller why there is none."""
    with budget.cpu_budget(limits.MODULE_CPU_SECONDS):
        try:
            return budget.interruptibly(partial(submission.load, source))
        except BaseException as error:
            line = submission.crash_line(error)
            reason = type(error).__name__ + (f" on line {line}" if line else "")
    protocol.send("failed", reason=protocol.OUT_OF_TIME if budget.is_spent() else shorten(reason))
    return None


class Case:
    """The statements of one case, run in their own copy of the module's namespace."""

    def __init__(self, module_namespace: dict[str, Any]) -> None:
        self.crash_line: int | None = None
        self._namespace = {**module_namespace, **submission.VALUE_NAMES, WATCH: self._watch}
        self._evaluator = Evaluator(FILENAME, self._namespace)
        self._arguments: list[tuple[int | str, object, str]] = []

    def run(self, statement: ast.stmt) -> str:
        self._arguments.clear()
        text = ""
        for step in (partial(self._evaluate, statement), self._describe_changes):
            try:
                text += "" if budget.is_spent() else budget.interruptibly(step)
            except BaseException as error:
                if not budget.is_spent():  # Where the timer strikes is a matter of chance.
                    self.crash_line = submission.crash_line(error) or self.crash_line
                text = f"raises {type(error).__name__}"
        return protocol.TIMES_OUT if budget.is_spent() else text

    def _evaluate(self, statement: ast.stmt) -> str:
        match statement:
            case ast.Expr(value=expression):
                return render(self._value_of(expression))
            case ast.Assign(value=expression) | ast.AnnAssign(value=ast.expr() as expression):
                value = self._value_of(expression)
                # Later statements need the value, so an iterator is shown only if it can be copied.
                value, shown = itertools.tee(value) if _is_bare_iterator(value) else (value, value)
                self._namespace[VALUE] = value
                statement.value = _name(VALUE, at=expression)
                self._execute(statement)
                return render(shown, drain=shown is not value)
            case _:
                self._execute(statement)
                return render(None)

    def _execute(self, statement: ast.stmt) -> None:
        self._evaluator.run(ast.Module([statement], []))

    def _value_of(self, expression: ast.expr) -> Any:
        call = expression.value if isinstance(expression, ast.Await) else expression
        if isinstance(call, ast.Call):
            call.args = [_watched(number, node) for number, node in enumerate(call.args, 1)]
            for keyword in call.keywords:
                if keyword.arg:
                    keyword.value = _watched(keyword.arg, keyword.value)
        return self._evaluator.run(ast.Expression(expression))

    def _watch(self, label: int | str, argument: object) -> object:
        if not isinstance(argument, UNCHANGING):
            self._arguments.append((label, argument, render(argument, drain=False)))
        return argument

    def _describe_changes(self) -> str:
        return "".join(
            f"; argument {label} became {after}"
            for label, argument, before in self._arguments
            if (after := render(argument, drain=False)) != before
        )


def _watched(label: int | str, argument: ast.expr) -> ast.expr:
    """Rewrite `argument` to `watch(label, argument)`."""
    if isinstance(argument, ast.Constant | ast.Starred):
        return argument
    constant = ast.copy_location(ast.Constant(label), argument)
    return ast.copy_location(ast.Call(_name(WATCH, at=argument), [constant, argument], []), argument)


def _name(name: str, at: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Name(name, ast.Load()), at)


def _is_bare_iterator(value: object) -> bool:
    """A generator or the like, as opposed to an object that has methods of its own and also iterates."""
    return type(value).__module__ in ("builtins", "itertools") and isinstance(value, Iterator)
