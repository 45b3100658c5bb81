"""The request "tests": run pytest with our own settings. A test is a function, with all its parameters."""

import builtins
import gc
import os
import signal
import sys
import tempfile
from collections.abc import Generator, Sequence
from contextlib import chdir, redirect_stderr
from io import StringIO
from pathlib import Path
from typing import Any

import pytest

from .. import limits, protocol, repeatable
from .reach import Reach
from .recording import Recorder
from .routing import RECORDER
from .showing import described, tidied

UNUSED_PLUGINS = """
    cacheprovider faulthandler junitxml pastebin setuponly setupplan stepwise
    terminalprogress threadexception unraisableexception
"""
SETTINGS = (
    *f"-c {os.devnull} --rootdir . --confcutdir . --assert plain --capture sys --tb native".split(),
    *["-qq", "--no-summary", "--continue-on-collection-errors", "--disable-plugin-autoload"],
    *(f"-pno:{name}" for name in UNUSED_PLUGINS.split()),
)
COULD_NOT_START = (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.INTERNAL_ERROR)
REPEAT_SECONDS = 0.05
SLOW_SHARE = 0.1


def run_tests(files: list[str], watch: dict[str, Any] | None = None, **selection: Any) -> None:
    tally = Tally(**selection)
    gc.set_threshold(20_000)
    signal.signal(signal.SIGPROF, lambda *_: pytest.fail(f"Stopped: {protocol.OUT_OF_TIME}."))
    temporary = f"--basetemp={tempfile.gettempdir()}/pytest"
    plugins = [tally, *([Watcher(**watch)] if watch else [])]
    with redirect_stderr(StringIO()) as complaint:
        if pytest.main([*SETTINGS, temporary, "--", *files], plugins) in COULD_NOT_START:
            why = tidied(complaint.getvalue().strip())[-limits.ENDING_CHARACTERS :]  # Of a conftest.py.
            protocol.send("failed", test="pytest", case="pytest could not start", why=why)
    protocol.send(
        "ended", passed=[test for test in tally.passed if test not in tally.failed], slow=tally.slow
    )


def warm_up() -> None:
    """Has pytest import and compile all that it needs, once."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("test_warm.py").write_text("def test_fails(): assert False")
        pytest.main([*SETTINGS, "test_warm.py"])
    del sys.modules["test_warm"]


def function_of(node_id: str) -> str:
    return node_id.partition("[")[0]


class Tally:
    def __init__(
        self, only: Sequence[str] | None, left_out: Sequence[str], most_failures: int | None, backwards: bool
    ) -> None:
        self._only, self._left_out = None if only is None else tuple(only), set(left_out)
        self._most_failures, self._backwards = most_failures, backwards
        self.passed: dict[str, None] = {}
        self.failed: set[str] = set()
        self.slow: list[str] = []

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if self._is_wanted(function_of(item.nodeid))]
        if self._backwards:
            items.reverse()

    def _is_wanted(self, test: str) -> bool:
        parts = test.split("::")
        holders = {"::".join(parts[:length]) for length in range(1, len(parts) + 1)}
        return test not in self._left_out and (self._only is None or not holders.isdisjoint(self._only))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        repeatable.reset()
        signal.setitimer(signal.ITIMER_PROF, limits.TEST_CPU_SECONDS, REPEAT_SECONDS)
        try:
            return (yield)
        finally:
            if signal.setitimer(signal.ITIMER_PROF, 0)[0] < (1 - SLOW_SHARE) * limits.TEST_CPU_SECONDS:
                self.slow.append(function_of(item.nodeid))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and report.passed:
            self.passed[function_of(report.nodeid)] = None

    def pytest_exception_interact(
        self, node: pytest.Item | pytest.Collector, call: pytest.CallInfo[Any]
    ) -> None:
        if call.excinfo and (test := function_of(node.nodeid)) not in self.failed:
            self.failed.add(test)
            error = call.excinfo.value
            cause = error.__cause__ if isinstance(error, pytest.Collector.CollectError) else error
            protocol.send("failed", test=test, case=tidied(node.nodeid), why=described(cause or error))
            if len(self.failed) == self._most_failures:
                node.session.shouldstop = True


class Watcher:
    """Says of each test which changed lines it ran, or what it did with the package."""

    def __init__(self, own: list[str], lines: dict[str, list[int]], sources: list[str]) -> None:
        self._recorder, self._reach = Recorder(own), Reach(lines, sources) if lines else None
        vars(builtins)[RECORDER] = self._recorder

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        self._recorder.start_test()
        if self._reach:
            self._reach.start()
        try:
            return (yield)
        finally:
            lines = self._reach.stop() if self._reach else []
            protocol.send(
                "watched", test=function_of(item.nodeid), lines=lines, check=self._recorder.end_test()
            )
