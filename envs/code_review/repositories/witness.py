"""Shows whether a fault is gone, with expected values that never enter the process that runs the fix.

The tests that reveal it are watched on the true tree, and what they do with the package is kept as checks.
A fix gets only those statements, with no test on its disk, so it has to work out the right values.
"""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from cachetools import LRUCache, cached

from code_review.changes.trees import Tree, with_tests_of
from code_review.repositories.problem import Fault, Problem
from code_review.repositories.variation import variants
from code_review.sandbox.tree_replies import NOT_REACHED, Check
from code_review.sandbox.trees import TreeSandbox
from code_review.sandbox.worker.protocol import TIMES_OUT

RAISES = "raises "


@dataclass(frozen=True)
class Telling:
    """A check on which the faulty tree and the true one differ."""

    statements: Check
    right: Sequence[str]
    wrong: Sequence[str]
    varied: str = ""
    """The literals of the test's own input that were changed, if any."""

    @property
    def is_refused_by_both(self) -> bool:
        """Such an input is invalid, and nothing says which exception a fix must raise for it."""
        at = self.misses(self.wrong)[0]
        return self.right[at].startswith(RAISES) and self.wrong[at].startswith(RAISES)

    def misses(self, values: Sequence[str]) -> list[int]:
        return [
            at for at, (given, right) in enumerate(zip(values, self.right, strict=True)) if given != right
        ]


def values_on(tree: Tree, checks: Sequence[Check], problem: Problem, sandbox: TreeSandbox) -> list[list[str]]:
    workspace = problem.material.layout.workspace(with_tests_of(tree, {}))
    return sandbox.run_checks(workspace, checks) if checks else []


@cached(
    LRUCache(512), lambda problem, fault, *_: (problem.material.change.after, fault.proven), threading.Lock()
)
def witnesses(problem: Problem, fault: Fault, sandbox: TreeSandbox) -> list[Telling]:
    recorded = list(_record(problem, fault, sandbox))
    checks = dict.fromkeys(recorded, "") | variants(recorded)
    return tellings_between(problem.true, fault.alone, checks, problem, sandbox)


def tellings_between(
    true: Tree, other: Tree, checks: Mapping[Check, str], problem: Problem, sandbox: TreeSandbox
) -> list[Telling]:
    rights, wrongs = (values_on(tree, list(checks), problem, sandbox) for tree in (true, other))
    differing = [
        Telling(check, right, wrong, varied)
        for (check, varied), right, wrong in zip(checks.items(), rights, wrongs, strict=True)
        if right != wrong and {TIMES_OUT, NOT_REACHED}.isdisjoint([*right, *wrong])
    ]
    # A fix will run these alone. One that then gives something else depends on what ran before it.
    again = values_on(true, [telling.statements for telling in differing], problem, sandbox)
    return [telling for telling, values in zip(differing, again, strict=True) if values == telling.right]


def _record(problem: Problem, fault: Fault, sandbox: TreeSandbox) -> Iterator[Check]:
    wanted = [(problem.material.change.tests[at].id, which) for at, which in fault.proven.checks]
    tests = [test for test, _ in wanted]
    workspace = problem.material.layout.workspace(problem.true)
    checks = sandbox.run_tests(workspace, files_of(tests), only=tests, watching={}).checks
    for test, which in wanted:
        yield from checks.get(test, [])[which : which + 1]


def files_of(tests: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(test.partition("::")[0] for test in tests))


def is_mended(tellings: Sequence[Telling], values: Sequence[Sequence[str]]) -> bool:
    """It must take away more than half of the wrong values, on the tests' own inputs and on new ones alike.

    Not all of them: a sound fix may differ from the maintainers' in a value that no test asserts.
    """
    results = list(zip(tellings, values, strict=True))
    for varied in {bool(telling.varied) for telling in tellings}:
        some = [(t, given) for t, given in results if bool(t.varied) == varied]
        if 2 * sum(len(t.misses(given)) for t, given in some) >= sum(len(t.misses(t.wrong)) for t, _ in some):
            return False
    # If the fault mostly comes back when one literal changes, the fix knows that literal by heart.
    is_back: dict[str, list[bool]] = {}
    for telling, given in results:
        if telling.varied and not telling.is_refused_by_both:
            is_back.setdefault(telling.varied, []).append(given == telling.wrong)
    return all(2 * sum(flags) <= len(flags) for flags in is_back.values())
