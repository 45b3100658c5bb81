"""The request "execute": run a module and a snippet, and show what a terminal would."""

import ast
import io
import re
import sys
from functools import partial
from traceback import walk_tb
from typing import Any

from . import budget, limits, protocol, submission
from .awaiting import Evaluator
from .threads import library, program, threads
from .threads.detection import starts_threads
from .threads.instrument import instrumented
from .threads.scheduled_cases import Stuck, run_once

FILENAME = "snippet"
TRACEBACK_FRAMES = 5
LINE_CHARACTERS = 160
# Unlike str.splitlines, this breaks only where the compiler does.
LINE_BREAK = re.compile(r"\r\n?|\n")


class Terminal(io.TextIOBase):
    """Sends what is printed to the caller at once, and drops whatever is beyond the limit."""

    def __init__(self) -> None:
        self._room = limits.OUTPUT_CHARACTERS + 1  # One more tells the caller that the output is cut.

    def write(self, text: str) -> int:
        if kept := text[: self._room]:
            self._room -= len(kept)
            protocol.send("printed", text=kept)
        return len(text)


def execute(source: str, snippet: str | None) -> None:
    sys.stdout = sys.stderr = Terminal()
    sources = {submission.FILENAME: source, FILENAME: snippet or ""}

    def run() -> str:
        return _run_scheduled(sources) if starts_threads(*sources.values()) else _run(source, snippet)

    with budget.cpu_budget(limits.MODULE_CPU_SECONDS):
        try:
            ending = budget.interruptibly(run)
        except BaseException as error:
            ending = _traceback(error, sources)
    if budget.is_spent():
        ending = f"Stopped: {protocol.OUT_OF_TIME}."
    if len(ending) > limits.ENDING_CHARACTERS:
        ending = ending[: limits.ENDING_CHARACTERS - 3] + "..."
    protocol.send("finished", text=ending)


def _run(source: str, snippet: str | None) -> str:
    """The repr of the snippet's last expression, or nothing. With no snippet, the module is the script."""
    if not snippet:
        submission.load(source, "__main__")
        return ""
    namespace = submission.load(source)
    namespace.update(submission.VALUE_NAMES | namespace)
    return _evaluate(ast.parse(snippet, FILENAME).body, namespace)


def _run_scheduled(sources: dict[str, str]) -> str:
    snippet = sources[FILENAME]
    module, tree = program.compile_module(sources[submission.FILENAME]), ast.parse(snippet, FILENAME)
    library.check(tree)
    statements = program.defer_thread_calls(instrumented(tree)).body
    shown = []

    def report(error: BaseException) -> None:
        if not budget.is_spent():
            print(f"Exception in thread {threads.current_thread().name}:\n{_traceback(error, sources)}")

    def main() -> None:
        namespace = program.load(module, "module" if snippet else "__main__")
        namespace.update(
            submission.VALUE_NAMES | namespace | {protocol.IN_THREADS: program.Caller(report).in_threads}
        )
        shown.append(_evaluate(statements, namespace))
        threads.join_all()

    threads.module.excepthook = lambda args: report(args.exc_value)
    try:
        run_once(main)
    except Stuck as stuck:
        if not shown:
            raise
        return f"{shown[0]}\nA thread never ends: {stuck}".strip()
    return shown[0]


def _evaluate(statements: list[ast.stmt], namespace: dict[str, Any]) -> str:
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    evaluator = Evaluator(FILENAME, namespace)
    evaluator.run(ast.Module(statements, []))
    if not isinstance(last, ast.Expr):
        return ""
    value = evaluator.run(ast.Expression(last.value))
    return "" if value is None else repr(value)


def _traceback(error: BaseException, sources: dict[str, str]) -> str:
    """Only the submitted code's frames: the others name this machine's paths and vary with the Python."""
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    lines = ["Traceback (most recent call last):"]
    for filename, line in [place for place in places if place[0] in sources and place[1]][-TRACEBACK_FRAMES:]:
        code = "".join(LINE_BREAK.split(sources[filename])[line - 1 : line]).strip()
        lines.append(f"  {filename}, line {line}: {code[:LINE_CHARACTERS]}")
    return "\n".join([*lines, f"{type(error).__name__}: {_message(error)}".removesuffix(": ")])


def _message(error: BaseException) -> str:
    try:
        return budget.interruptibly(partial(str, error.msg if isinstance(error, SyntaxError) else error))
    except BaseException:  # Its __str__ is submitted code too.
        return ""
