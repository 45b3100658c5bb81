"""Runs a repository's tests, checks or a snippet, each in a new scratch copy of it."""

import json
import secrets
import sys
import threading
import time
from base64 import b64decode, b64encode
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from posixpath import split
from typing import Any, TypeVar

from cachetools import LRUCache

from code_review.sandbox.pool import Pool
from code_review.sandbox.processes import Child
from code_review.sandbox.replies import read_output
from code_review.sandbox.scratch import Scratch, scratch_copy
from code_review.sandbox.tree_replies import Check, SuiteRun, read_checks, read_suite
from code_review.sandbox.worker import protocol
from code_review.sandbox.worker.profiles.repository import PROFILE
from shipgym.core.offloading import TakesLong, is_hurried
from shipgym.errors import EnvironmentFault

T = TypeVar("T")
Compilable = tuple[str, str, bytes]

ENTERED = b'{"kind": "entered"}\n'
WATCH_SECONDS = 0.1
# A longer run starts again, in a queue of its own.
QUICK_SECONDS = 8.0
BYTECODE_BYTES = 64 * 2**20
FILES_A_COMPILE = 40


@dataclass(frozen=True)
class Workspace:
    files: Mapping[str, bytes]
    sources: Collection[str]
    """The Python files of the package, as opposed to those of its tests."""
    helpers: Collection[str]
    """Those that tests import."""
    roots: Sequence[str]
    """The folders that imports start from."""
    own: Sequence[str]
    """The top-level names that the package brings."""
    libraries: Sequence[str] = ()
    """Folders of installed packages that the tests need."""
    sourceless: bool = False
    """Whether the package comes as bytecode alone, which differs from any that has been seen."""


class TreeSandbox(Pool):
    """Blocking, and safe to share among threads. Only a fault of ours raises EnvironmentFault."""

    def __init__(self, confined: bool = True) -> None:
        super().__init__(PROFILE, confined, may_block=not confined)
        self._bytecode: LRUCache[Compilable, bytes] = LRUCache(
            BYTECODE_BYTES, lambda code: 2 * len(code) + 999
        )
        self._bytecode_lock = threading.Lock()

    def run_tests(
        self,
        workspace: Workspace,
        files: Sequence[str],
        only: Collection[str] | None = None,
        left_out: Collection[str] = (),
        most_failures: int | None = None,
        backwards: bool = False,
        watching: Mapping[str, Collection[int]] | None = None,
    ) -> SuiteRun:
        """With `watching`, each test's check is recorded, and which of those lines it runs."""
        if not (files := [path for path in files if path not in left_out]):
            return SuiteRun()
        arguments: dict[str, Any] = {"files": list(files), "only": None if only is None else list(only)}
        arguments |= {"left_out": list(left_out), "most_failures": most_failures, "backwards": backwards}
        if watching is not None:
            lines = {path: list(numbers) for path, numbers in watching.items()}
            arguments["watch"] = {"own": workspace.own, "lines": lines, "sources": list(workspace.sources)}
        tests = dict.fromkeys([*files, *workspace.helpers], "tests" if watching is None else "recording")
        return self._run(workspace, tests, "tests", arguments, read_suite)

    def run_checks(self, workspace: Workspace, checks: Sequence[Check]) -> list[list[str]]:
        def read(reply: bytes, why_stopped: Callable[[], str]) -> list[list[str]]:
            return read_checks(reply, checks, why_stopped)

        return self._run(workspace, {}, "checks", {"checks": checks}, read)

    def execute(self, workspace: Workspace, code: str) -> str:
        return self._run(workspace, {}, "snippet", {"code": code}, read_output)

    def _run(
        self,
        workspace: Workspace,
        tests: dict[str, str],
        kind: str,
        arguments: dict[str, Any],
        read: Callable[[bytes, Callable[[], str]], T],
    ) -> T:
        purpose = "salted" if workspace.sourceless else "source"
        files = self._with_bytecode(workspace, dict.fromkeys(workspace.sources, purpose) | tests)
        place = {"roots": workspace.roots, "libraries": workspace.libraries, "own": workspace.own}
        with self._child() as child, scratch_copy(files) as scratch, _Watch(child, scratch) as watch:
            reply = child.ask(kind, scratch=str(scratch.folder), **place, **arguments)
            if not reply.startswith(ENTERED):
                raise EnvironmentFault(f"The {PROFILE.name} could not enter its tree: {watch.why_stopped()}.")
            return read(reply.removeprefix(ENTERED), watch.why_stopped)

    def _with_bytecode(self, workspace: Workspace, purposes: dict[str, str]) -> dict[str, bytes]:
        files = dict(workspace.files)
        wanted = [(path, purpose, files[path]) for path, purpose in purposes.items() if path in files]
        for (path, purpose, _), bytecode in self._compiled(wanted).items():
            folder, name = split(path)
            if bytecode and purpose == "salted":
                files[f"{path}c"] = bytecode
                del files[path]
            elif bytecode:
                files[f"{folder}/__pycache__/{name[:-3]}.{sys.implementation.cache_tag}.pyc".lstrip("/")] = (
                    bytecode
                )
        return files

    def _compiled(self, wanted: list[Compilable]) -> dict[Compilable, bytes]:
        with self._bytecode_lock:
            found = {key: self._bytecode[key] for key in wanted if key in self._bytecode}
        missing = [key for key in wanted if key not in found]
        for first in range(0, len(missing), FILES_A_COMPILE):
            some = missing[first : first + FILES_A_COMPILE]
            with self._child() as child:
                encoded = [(*key[:2], b64encode(key[2]).decode()) for key in some]
                reply = child.ask("compile", files=encoded, salt=secrets.token_hex())
                if len(lines := reply.split(b"\n")[:-1]) < len(some):
                    child.why_stopped()  # It raises if the cause was not the code.
            made = dict(zip(some, (b64decode(json.loads(line)["bytecode"]) for line in lines), strict=False))
            with self._bytecode_lock:
                self._bytecode.update(made)
            found |= made
        return found


class _Watch:
    """Ends a run that fills the disk, or that holds up the quick runs of other sessions."""

    def __init__(self, child: Child, scratch: Scratch) -> None:
        self._child, self._over = child, threading.Event()
        self._overfull = self._late = False
        deadline = time.monotonic() + QUICK_SECONDS if is_hurried() else float("inf")
        self._thread = threading.Thread(target=partial(self._watch, scratch, deadline), daemon=True)

    def __enter__(self) -> "_Watch":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._thread.join()
        self._child.abandon()  # It must be gone before its folder is.

    def _watch(self, scratch: Scratch, deadline: float) -> None:
        while not self._over.wait(WATCH_SECONDS):
            self._overfull, self._late = scratch.is_overfull(), time.monotonic() > deadline
            if self._overfull or self._late:
                return self._child.abandon()
        return None

    def why_stopped(self) -> str:
        try:
            return self._child.why_stopped()
        except EnvironmentFault:
            if self._overfull:
                return protocol.TOO_MUCH_DISK
            if self._late:
                raise TakesLong("The run did not end quickly.") from None
            raise


def shared_tree_sandbox(confined: bool = True) -> TreeSandbox:
    return TreeSandbox(confined).shared()
