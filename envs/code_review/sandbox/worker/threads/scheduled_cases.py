"""The request "scheduled_cases": run each case under many schedules, and report every result."""

import ast
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from types import CodeType
from typing import Any, NamedTuple

from .. import budget, limits, protocol, repeatable, submission
from ..cases import FILENAME, VALUE, parse_case
from ..rendering import shorten
from . import library, program
from .scheduler import Scheduler
from .story import story
from .strategies import PLAIN_SCHEDULES, Dice, RandomWalk, strategy

Statement = Callable[[dict[str, Any]], object]


class Schedule(NamedTuple):
    values: tuple[str, ...]
    crash_line: int | None
    story: str


def run_scheduled_cases(source: str, cases: list[str], batch: int) -> None:
    parsed = [ast.Module(parse_case(case), []) for case in cases]
    module = compile_and_try(source)
    if module is None:
        return
    protocol.send("loaded", statement_counts=[len(case.body) for case in parsed])
    time_outs = 0
    for case in parsed:
        if time_outs == limits.TIME_OUTS_PER_RUN:
            protocol.send("failed", reason=protocol.OUT_OF_TIME)
            return
        with budget.cpu_budget(limits.CASE_CPU_SECONDS):
            found = _explore(module, case, batch)
        if budget.is_spent():  # Where the timer strikes is a matter of chance.
            found = [Schedule((protocol.TIMES_OUT,) * len(case.body), None, "")]
        time_outs += protocol.TIMES_OUT in found[-1].values
        by_statement = zip(*(schedule.values for schedule in found), strict=True)
        values = [shorten(" or ".join(dict.fromkeys(texts))) for texts in by_statement]
        protocol.send("case", values=values, crash_line=found[-1].crash_line, schedules=found)


def compile_and_try(source: str) -> CodeType | None:
    """The module's code, or None after telling the caller why it does not load."""
    with budget.cpu_budget(limits.MODULE_CPU_SECONDS):
        try:
            module = budget.interruptibly(partial(program.compile_module, source))
            run_once(partial(program.load, module))
            return module
        except library.Refused as refusal:
            reason = str(refusal)
        except BaseException as error:
            line = submission.crash_line(error)
            reason = type(error).__name__ + (f" on line {line}" if line else "")
    protocol.send("failed", reason=protocol.OUT_OF_TIME if budget.is_spent() else shorten(reason))
    return None


class Stuck(Exception):
    """The main thread never finished."""


def run_once(work: Callable[[], object]) -> None:
    """Run `work` under one random schedule, and raise whatever it raises."""
    errors: list[BaseException] = []

    def main() -> None:
        try:
            work()
        except BaseException as error:
            errors.append(error)

    scheduler = Scheduler(RandomWalk(Dice(0), longest_turn=3), limits.STEPS_PER_CASE, False)
    if ending := scheduler.run(main):
        raise Stuck(f"it {ending}\n{story(scheduler)}")
    if errors:
        raise errors[0]


def _explore(module: CodeType, case: ast.Module, batch: int) -> list[Schedule]:
    """One schedule for each result. A test has one right result, so the search ends at the second."""
    # Seeded by the case's literals, which renaming leaves alone.
    literals = [node.value for node in ast.walk(case) if isinstance(node, ast.Constant)]
    statements = compiled_statements(case)
    found: list[Schedule] = []
    places: list[int] = []
    steps_left = limits.STEPS_PER_CASE
    for number in range(limits.SCHEDULES_PER_CASE):
        seed = int.from_bytes(sha256(ascii((literals, batch, number)).encode()).digest()[:8])
        scheduler = Scheduler(strategy(number, seed, places), steps_left, early_time_outs=number % 4 < 2)
        values, crash_line = play(module, statements, scheduler)
        steps_left -= scheduler.steps
        if number < PLAIN_SCHEDULES:
            places = sorted({*places, *(place for _, _, place in scheduler.log)})
        if not found or values != found[0].values:
            found.append(Schedule(values, crash_line, story(scheduler)))
        if len(found) > 1 or {protocol.TIMES_OUT, protocol.DEADLOCKS} & {*values}:
            break
    return found


def play(
    module: CodeType, statements: list[Statement], scheduler: Scheduler
) -> tuple[tuple[str, ...], int | None]:
    caller = program.Caller()
    values: list[str] = []

    def main() -> None:
        names = {**program.load(module), **submission.VALUE_NAMES, protocol.IN_THREADS: caller.in_threads}
        for statement in statements:
            values.append(shorten(caller.text_of(partial(statement, names))))

    repeatable.reset()
    ending = scheduler.run(main) or "does not load"
    return (*values, *[ending] * (len(statements) - len(values))), caller.crash_line


def compiled_statements(case: ast.Module) -> list[Statement]:
    return [_compiled(statement) for statement in program.defer_thread_calls(case).body]


def _compiled(statement: ast.stmt) -> Statement:
    """A function that runs the statement in a namespace, and returns the value that it shows."""
    if isinstance(statement, ast.Expr | ast.Assign):
        keep = ast.Name(VALUE, ast.Store())
        statement = ast.Assign([keep, *getattr(statement, "targets", [])], statement.value)
    try:
        code = compile(ast.fix_missing_locations(ast.Module([statement], [])), FILENAME, "exec")
    except (SyntaxError, ValueError, RecursionError):
        code = compile("raise SyntaxError", FILENAME, "exec")

    def run(names: dict[str, Any]) -> object:
        exec(code, names)
        return names.pop(VALUE, None)

    return run
