"""What a change's own tests do on the maintainers' trees, before anything is spoilt."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache

from code_review.authoring.changes.source import Candidate, Function, Source, parse
from code_review.authoring.unusable import Unusable
from code_review.changes.index import Lines, Material, Test
from code_review.changes.trees import Tree, is_source, is_test_side, test_files, with_tests_of
from code_review.repositories.diffs import changed_paths
from code_review.sandbox.tree_replies import Check, SuiteRun
from code_review.sandbox.trees import TreeSandbox

SMALLEST, LARGEST = 2, 1_500
"""In lines of the package added and removed."""
MOST_TEST_FILES = 50


@dataclass
class Survey:
    sources: dict[str, Source]
    size: int
    steady: set[str]
    left_out: set[str]
    new: set[str]
    """The steady tests that do not pass before the change."""
    failing_before: set[str]
    """Of those, the ones that ran and failed, as opposed to those that could not be imported."""
    checks: dict[str, list[Check]]
    reach: dict[tuple[str, int], dict[str, int]]
    """By file and line, the tests that run it, and how many calls deep."""

    @property
    def covering(self) -> list[str]:
        lines = Counter(test.partition("::")[0] for tests in self.reach.values() for test in tests)
        return sorted(lines, key=lambda path: (-lines[path], path))

    def tests_meeting(self, candidate: Candidate) -> dict[str, int]:
        """A line outside any function runs on import, so any test may meet it."""
        path = candidate.edits[0].path
        if not (function := self.sources[path].function_at(candidate.line)):
            return dict.fromkeys(sorted(self.steady), 2)
        if candidate.kind not in ("dropped_hunk", "stale_caller"):
            return self.reach.get((path, candidate.line), {})
        lines = range(function.end_lineno or 0, function.lineno - 1, -1)
        return {test: depth for line in lines for test, depth in self.reach.get((path, line), {}).items()}


def survey(material: Material, sandbox: TreeSandbox) -> Survey:
    before, after = material.tree("before"), material.tree("after")
    paths = list(filter(is_source, changed_paths(before, after)))
    sources = {path: Source(path, before.get(path, b""), after.get(path, b"")) for path in paths}
    size = sum(b - a + d - c for source in sources.values() for _, a, b, c, d in source.differences)
    if not SMALLEST <= size <= LARGEST:
        raise Unusable(f"it changes {size} lines of the package, and {SMALLEST} to {LARGEST} can be used")
    if not any(is_test_side(path) for path in changed_paths(before, after)):
        raise Unusable("it changes no test, so nothing would tell it from its reversal")
    workspace, files = material.layout.workspace(after), test_files(after)
    first, beyond = _first_run(material, sandbox)
    if not first.passed:
        cause = first.stopped or (
            first.failures[0].why.split("\n")[-1] if first.failures else "none was found"
        )
        raise Unusable(f"no test passes in the sandbox: {cause}")
    unsteady = first.failed | first.slow | beyond
    old = material.layout.workspace(with_tests_of(before, after))
    earlier = sandbox.run_tests(old, files, left_out=unsteady)
    if not (new := first.passed - first.slow - earlier.passed) or earlier.stopped:
        raise Unusable("no test fails before it and passes after, so nothing would tell it from its reversal")
    unsteady |= (
        first.passed
        - first.slow
        - sandbox.run_tests(workspace, files, left_out=unsteady, backwards=True).passed
    )
    lines = {path: _watched_lines(source) for path, source in sources.items()}
    watched = sandbox.run_tests(workspace, files, left_out=unsteady, watching=lines)
    steady = first.passed - unsteady
    if not new & steady:
        raise Unusable("the tests that it makes pass are flaky")
    # A check is known by its place. A set that holds None has another order in each fork server.
    with closing(TreeSandbox(sandbox.confined)) as other:
        again = other.run_tests(workspace, files, left_out=unsteady, watching={}).checks
    checks = {
        test: found for test, found in watched.checks.items() if test in steady and found == again.get(test)
    }
    return Survey(
        sources,
        size,
        steady,
        unsteady,
        new & steady,
        earlier.failed & steady,
        checks,
        _reach(watched, steady),
    )


def _first_run(material: Material, sandbox: TreeSandbox) -> tuple[SuiteRun, set[str]]:
    """A suite that is too large for one run is cut to the files that changed. The rest are given too."""
    before, after = material.tree("before"), material.tree("after")
    workspace, files = material.layout.workspace(after), test_files(after)
    if len(files) <= MOST_TEST_FILES and not (whole := sandbox.run_tests(workspace, files)).stopped:
        return whole, set()
    beyond = {path for path in files if before.get(path) == after[path]}
    return sandbox.run_tests(workspace, files, left_out=beyond), beyond


def _watched_lines(source: Source) -> set[int]:
    """Those of every function that the change touches."""
    touched = source.added | {start for *_, start, _ in source.differences}
    functions = {function for line in touched if (function := source.function_at(line))}
    return {line for f in functions for line in range(f.body[0].lineno, (f.end_lineno or 0) + 1)} or {0}


def _reach(run: SuiteRun, steady: set[str]) -> dict[tuple[str, int], dict[str, int]]:
    reach: dict[tuple[str, int], dict[str, int]] = {}
    for watched in run.watched:
        for path, line, depth in watched.lines if watched.test in steady else ():
            tests = reach.setdefault((path, line), {})
            tests[watched.test] = min(depth, tests.get(watched.test, depth))
    return reach


def located(material: Material, test: str) -> Test:
    return Test(
        id=test,
        before=_definitions(material.tree("before"), test),
        after=_definitions(material.tree("after"), test),
    )


def _definitions(tree: Tree, test: str) -> tuple[Lines, ...]:
    """In its own class, or else wherever a class could have inherited it from."""
    path, *names = test.split("::")
    own = [(path, *lines) for name, lines in _functions(tree.get(path, b"")) if name == tuple(names)]
    if own or len(names) < 2:
        return tuple(own)
    others = (path for path in tree if path.endswith(".py") and is_test_side(path))
    return tuple(
        (p, *lines)
        for p in others
        for name, lines in _functions(tree[p])
        if name[1:] and name[-1] == names[-1]
    )


@lru_cache(maxsize=512)
def _functions(content: bytes) -> list[tuple[tuple[str, ...], tuple[int, int]]]:
    def within(
        body: Iterable[ast.stmt], holder: tuple[str, ...]
    ) -> Iterator[tuple[tuple[str, ...], tuple[int, int]]]:
        for node in body:
            if isinstance(node, ast.ClassDef):
                yield from within(node.body, (*holder, node.name))
            elif isinstance(node, Function):
                first = min(part.lineno for part in [node, *node.decorator_list])
                yield (*holder, node.name), (first, node.end_lineno or first)

    return list(within(getattr(parse(content), "body", []), ()))
