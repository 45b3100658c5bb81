"""Runs the tests. The sandbox gets only inputs; the expected values and the comparison stay here."""

from collections.abc import Sequence
from dataclasses import dataclass

from code_review.corpus.index import Case
from code_review.models import CaseResult
from code_review.modules.generator import PullRequest
from code_review.sandbox import Sandbox
from code_review.sandbox.results import Schedule

REGRESSION_WEIGHT = 2


@dataclass(frozen=True)
class TestRun:
    results: list[CaseResult]
    crash_lines: list[int | None]
    failure: str | None
    schedules: list[tuple[Schedule, ...]]
    """For each threaded case, one for each result that it gave."""

    @property
    def failing(self) -> set[int]:
        return {at for at, result in enumerate(self.results) if not result.passed}

    @property
    def share_passed(self) -> float:
        return round(1 - len(self.failing) / len(self.results), 4)


@dataclass(frozen=True)
class Grade:
    visible: TestRun
    correct: bool
    repaired: float
    """The share of the failing hidden cases that now pass, less the regressions; 0 to 1."""
    visibly_repaired: float
    regressed: bool
    hidden_failing: set[int]


def run_tests(code: str, cases: Sequence[Case], sandbox: Sandbox) -> TestRun:
    run = sandbox.run_cases(code, [case.source for case in cases])
    results = [
        CaseResult(
            input=case.source,
            expected=list(case.expected),
            actual=list(outcome.values),
            passed=outcome.values == case.expected,
        )
        for case, outcome in zip(cases, run.outcomes, strict=True)
    ]
    crash_lines = [outcome.crash_line for outcome in run.outcomes]
    return TestRun(results, crash_lines, run.failure, [outcome.schedules for outcome in run.outcomes])


def grade(code: str, request: PullRequest, sandbox: Sandbox) -> Grade:
    # Two runs, so that the code cannot carry the hidden inputs into the results that are shown.
    visible = run_tests(code, request.visible, sandbox)
    failing = run_tests(code, request.hidden, sandbox).failing
    return Grade(
        visible=visible,
        correct=not failing and not visible.failing,
        repaired=_repaired(request.hidden_failing, failing),
        visibly_repaired=_repaired(request.visible_failing, visible.failing),
        regressed=bool(failing - request.hidden_failing),
        hidden_failing=failing,
    )


def _repaired(before: frozenset[int], after: set[int]) -> float:
    net = len(before - after) - REGRESSION_WEIGHT * len(after - before)
    return max(0.0, net / len(before)) if before else 0.0
