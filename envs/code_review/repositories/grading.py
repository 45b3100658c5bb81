"""Runs what the agent left behind. Nothing from these runs is shown before the end."""

import platform
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from cachetools import LRUCache, cached

from code_review.changes.trees import Tree, is_test_side, test_files, with_tests_of
from code_review.repositories.diffs import changed_paths, differences
from code_review.repositories.problem import Fault, Problem
from code_review.repositories.purpose import undone_tests
from code_review.repositories.witness import Telling, is_mended, values_on, witnesses
from code_review.sandbox.trees import TreeSandbox
from shipgym.errors import EnvironmentFault


@dataclass(frozen=True)
class Verdict:
    mended: Sequence[bool]
    tested: Sequence[bool]
    """Both by fault."""
    broken: Sequence[str] = ()
    """Tests that the edits made fail."""


def edits_the_package(problem: Problem, files: Tree) -> bool:
    return not all(map(is_test_side, changed_paths(problem.shown, files)))


def grade(problem: Problem, files: Tree, sandbox: TreeSandbox) -> Verdict:
    """pytest runs in the fix's own process, so its word can only take credit away. The checks give it."""
    nothing = [False] * len(problem.faults)
    if not edits_the_package(problem, files):
        return Verdict(nothing, nothing)
    mended = [_is_witnessed(problem, fault, files, sandbox) for fault in problem.faults]
    if not any(mended):
        return Verdict(nothing, nothing)
    failing = _passing(problem, problem.true, sandbox) - _passing(problem, files, sandbox)
    broken = failing.difference(*(fault.tests for fault in problem.faults))
    if broken := broken or set(undone_tests(problem, files, all(mended), sandbox)):
        return Verdict(nothing, nothing, sorted(broken))
    mended = [was and failing.isdisjoint(f.tests) for was, f in zip(mended, problem.faults, strict=True)]
    tested = [
        was and _is_tested(problem, f, files, sandbox) for was, f in zip(mended, problem.faults, strict=True)
    ]
    return Verdict(mended, tested)


def is_part_of_fix(
    path: str, lines: range, problem: Problem, fault: Fault, files: Tree, sandbox: TreeSandbox
) -> bool:
    """Whether the fault comes back without the agent's changes to these lines of the tree that was shown."""
    shown, kept = (tree.get(path, b"").splitlines(keepends=True) for tree in (problem.shown, files))
    for _, start, end, new_start, new_end in reversed(differences(b"".join(shown), b"".join(kept))):
        if start + 1 < lines.stop and max(end, start + 1) >= lines.start:
            kept[new_start:new_end] = shown[start:end]
    return not _is_witnessed(problem, fault, {**files, path: b"".join(kept)}, sandbox)


def tellings_of(problem: Problem, fault: Fault, sandbox: TreeSandbox) -> list[Telling]:
    if not (tellings := witnesses(problem, fault, sandbox)):
        raise EnvironmentFault(f"This problem's fault does not show on Python {platform.python_version()}.")
    return tellings


def covering_first(problem: Problem, tree: Tree) -> list[str]:
    return list(
        dict.fromkeys([*(p for p in problem.material.change.covering if p in tree), *test_files(tree)])
    )


def _is_witnessed(problem: Problem, fault: Fault, files: Tree, sandbox: TreeSandbox) -> bool:
    tellings = tellings_of(problem, fault, sandbox)
    return is_mended(tellings, values_on(files, [t.statements for t in tellings], problem, sandbox))


def _suite_key(problem: Problem, files: Tree, sandbox: TreeSandbox) -> object:
    tree = with_tests_of(files, problem.true)
    after = problem.material.tree("after")
    differing = tuple((path, tree.get(path)) for path in changed_paths(after, tree))
    return problem.material.change.after, problem.left_out, differing


@cached(LRUCache(128), _suite_key, threading.Lock())
def _passing(problem: Problem, files: Tree, sandbox: TreeSandbox) -> set[str]:
    """With the maintainers' tests and our own settings, whatever became of them in the episode."""
    tree = with_tests_of(files, problem.true)
    workspace = problem.material.layout.workspace(tree)
    return sandbox.run_tests(workspace, covering_first(problem, tree), left_out=problem.left_out).passed


def _is_tested(problem: Problem, fault: Fault, files: Tree, sandbox: TreeSandbox) -> bool:
    """The package comes as salted bytecode, so a test of its text or its hash cannot tell the trees apart."""
    written = test_files(path for path in changed_paths(problem.shown, files) if path in files)
    true, faulty = (
        problem.material.layout.workspace(with_tests_of(tree, files), sourceless=True)
        for tree in (problem.true, fault.alone)
    )
    passing = sandbox.run_tests(true, written, left_out=fault.tests - problem.hidden).passed
    return bool(passing) and not passing.isdisjoint(sandbox.run_tests(faulty, written, only=passing).failed)
