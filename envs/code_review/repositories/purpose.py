"""Shows whether a pull request still does what it was for. Undoing it would take its mistakes away too."""

import threading

from cachetools import LRUCache, cached

from code_review.changes.trees import Tree, test_files, with_tests_of
from code_review.repositories.diffs import changed_paths
from code_review.repositories.problem import Problem
from code_review.repositories.witness import Telling, tellings_between, values_on
from code_review.sandbox.trees import TreeSandbox

MOST_CHECKS = 300


def undone_tests(problem: Problem, files: Tree, all_mended: bool, sandbox: TreeSandbox) -> list[str]:
    """Those with a check that has lost most of what the request gained."""
    gains = _gains(problem, sandbox) if problem.base is not None else []
    checks = [telling.statements for _, telling in gains]
    values = values_on(files, checks, problem, sandbox)
    lost = [at for at, (_, telling) in enumerate(gains) if _is_lost(telling, values[at])]
    if lost and not all_mended:  # What a mistake that is still there spoils is not the agent's doing.
        at_first = values_on(problem.shown, checks, problem, sandbox)
        lost = [at for at in lost if not gains[at][1].misses(at_first[at])]
    return sorted({gains[at][0] for at in lost})


def _is_lost(gain: Telling, values: list[str]) -> bool:
    gained = set(gain.misses(gain.wrong))
    return 2 * len(gained.intersection(gain.misses(values))) > len(gained)


@cached(LRUCache(128), lambda problem, _: problem.material.change.after, threading.Lock())
def _gains(problem: Problem, sandbox: TreeSandbox) -> list[tuple[str, Telling]]:
    """Of the tests that the change makes pass, the checks that give something else before it."""
    before, true = problem.material.tree("before"), problem.true
    changed = test_files(path for path in changed_paths(before, true) if path in true) or test_files(true)
    old, new = map(problem.material.layout.workspace, (with_tests_of(before, true), true))
    passed_before = sandbox.run_tests(old, changed, left_out=problem.left_out).passed
    recorded = sandbox.run_tests(
        new, changed, left_out={*problem.left_out, *passed_before}, watching={}
    ).checks
    # New cases are mostly added at the end.
    ranked = sorted((at, test, check) for test in recorded for at, check in enumerate(recorded[test][::-1]))
    tests = {check: test for _, test, check in ranked[:MOST_CHECKS]}
    tellings = tellings_between(true, before, dict.fromkeys(tests, ""), problem, sandbox)
    return [(tests[telling.statements], telling) for telling in tellings]
