"""Prepares a module for the scheduler, and gives tests their `in_threads`."""

import ast
import sys
from collections.abc import Callable
from functools import partial
from types import CodeType, ModuleType
from typing import Any

from .. import protocol, submission
from ..rendering import render
from . import library, scheduler
from .instrument import STEP, instrumented

Call = Callable[[], object]


def compile_module(source: str) -> CodeType:
    tree = ast.parse(source, submission.FILENAME)
    library.check(tree)
    library.hide_what_errors_hold()
    return compile(instrumented(tree), submission.FILENAME, "exec")


def load(code: CodeType, name: str = "module") -> dict[str, Any]:
    """Run the module, and return its namespace. Each schedule does, so none inherits another's state."""
    module = sys.modules[name] = ModuleType(name)
    vars(module).update({"__builtins__": library.builtin_names(), STEP: scheduler.step})
    exec(code, vars(module))
    return vars(module)


def defer_thread_calls(tree: ast.Module) -> ast.Module:
    """Rewrite `in_threads(a(), [b(), c()])` to `in_threads([lambda: a()], [lambda: b(), lambda: c()])`."""
    nothing = ast.arguments(posonlyargs=[], args=[], kwonlyargs=[], kw_defaults=[], defaults=[])
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == protocol.IN_THREADS:
            threads = [arg.elts if isinstance(arg, ast.List | ast.Tuple) else [arg] for arg in node.args]
            node.args = [
                ast.List([ast.Lambda(nothing, call) for call in calls], ast.Load()) for calls in threads
            ]
    return ast.fix_missing_locations(tree)


class Results:
    """What the calls of `in_threads` gave, sorted, so that it does not matter which thread won."""

    def __init__(self, texts: list[str]) -> None:
        self._texts = sorted(texts, key=lambda text: (len(text), text))

    def __repr__(self) -> str:
        return f"[{', '.join(self._texts)}]"


class Caller:
    """Makes a test's calls, and notes where they raise."""

    def __init__(self, on_error: Callable[[BaseException], object] = lambda error: None) -> None:
        self.crash_line: int | None = None
        self._on_error = on_error

    def text_of(self, call: Call) -> str:
        try:
            value = call()
            return repr(value) if type(value) is Results else render(value)
        except scheduler.Abandoned:
            raise
        except BaseException as error:
            self.crash_line = submission.crash_line(error) or self.crash_line
            self._on_error(error)
            return f"raises {type(error).__name__}"

    def in_threads(self, *threads: list[Call]) -> Results:
        texts: list[str] = []

        def make(calls: list[Call]) -> None:
            for call in calls:
                texts.append(self.text_of(call))

        active = scheduler.Scheduler.active
        numbers = [active.spawn(partial(make, calls)) for calls in threads]
        scheduler.wait_until(lambda: active.alive.keys().isdisjoint(numbers), None, lambda: "")
        return Results(texts)
