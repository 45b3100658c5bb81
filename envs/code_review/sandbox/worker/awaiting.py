"""Lets cases and snippets use `await`, on an event loop that needs no socket and keeps virtual time."""

import ast
import asyncio
import inspect
from typing import Any

from . import repeatable


class VirtualLoop(asyncio.BaseEventLoop):
    """Where a real loop would wait for its sockets, this one moves the clock."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def time(self) -> float:
        return repeatable.clock.elapsed / repeatable.SECOND

    def select(self, timeout: float | None) -> None:
        if timeout is None:
            raise RuntimeError("every task is waiting for another")
        repeatable.clock.sleep(timeout)

    def _process_events(self, events: None) -> None:
        """There are none."""

    def _write_to_self(self) -> None:
        """No other thread can need to wake the loop."""


def install() -> None:
    """Make `asyncio.run` use such a loop."""
    for module in (asyncio, asyncio.events):
        vars(module).update(new_event_loop=VirtualLoop)


class Evaluator:
    """Runs statements and expressions. Those that await share one loop, so tasks live on between them."""

    def __init__(self, filename: str, namespace: dict[str, Any]) -> None:
        self._filename, self._namespace = filename, namespace
        self._loop: VirtualLoop | None = None

    def run(self, tree: ast.Module | ast.Expression) -> Any:
        mode = "eval" if isinstance(tree, ast.Expression) else "exec"
        code = compile(tree, self._filename, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        value = eval(code, self._namespace)
        if not code.co_flags & inspect.CO_COROUTINE:
            return value
        self._loop = self._loop or VirtualLoop()
        return self._loop.run_until_complete(value)
