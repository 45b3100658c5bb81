"""The request "execute": run a module and a snippet, and show what a terminal would."""

import ast
import io
import re
import sys
from functools import partial
from traceback import walk_tb
from typing import Any

from . import budget, limits, protocol, submission
from .threads import library, program
from .threads.instrument import instrumented
from .threads.scheduled_cases import run_once

FILENAME = "snippet"
TRACEBACK_FRAMES = 5
LINE_CHARACTERS = 160
# Unlike str.splitlines, this breaks only where the compiler does.
LINE_BREAK = re.compile(r"\r\n?|\n")
STARTS_THREADS = re.compile(rf"\b(Thread|{protocol.IN_THREADS})[()]|\bthreading\.Timer\(")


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
    run = _run_scheduled if any(map(STARTS_THREADS.search, sources.values())) else _run
    with budget.cpu_budget(limits.MODULE_CPU_SECONDS):
        try:
            ending = budget.interruptibly(partial(run, source, snippet))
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


def _run_scheduled(source: str, snippet: str | None) -> str:
    module, tree = program.compile_module(source), ast.parse(snippet or "", FILENAME)
    library.check(tree)
    statements = program.defer_thread_calls(instrumented(tree)).body
    shown = []

    def main() -> None:
        namespace = program.load(module, "module" if snippet else "__main__")
        namespace.update(
            submission.VALUE_NAMES | namespace | {protocol.IN_THREADS: program.Caller().in_threads}
        )
        shown.append(_evaluate(statements, namespace))

    run_once(main)
    return shown[0]


def _evaluate(statements: list[ast.stmt], namespace: dict[str, Any]) -> str:
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, []), FILENAME, "exec"), namespace)
    if not isinstance(last, ast.Expr):
        return ""
    value = eval(compile(ast.Expression(last.value), FILENAME, "eval"), namespace)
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
