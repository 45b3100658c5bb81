"""Judges a failing_input under the scheduler, where even the correct code may have several results."""

from collections.abc import Sequence

from code_review.modules.generator import PullRequest
from code_review.sandbox import Sandbox
from code_review.sandbox.worker.protocol import TIMES_OUT
from code_review.sandbox.worker.rendering import shorten

CHECKING_BATCHES = 4

Result = tuple[str, ...]
"""What each statement gave under one schedule."""


def wrong_result(case: str, request: PullRequest, sandbox: Sandbox) -> tuple[str, str] | None:
    """What the author's code gives and what it should give, if it can do what the correct code cannot."""
    sampled = _sampled(request.code, case, sandbox, batches=1)
    right = _sampled(request.reference, case, sandbox, CHECKING_BATCHES)
    if not right or any(TIMES_OUT in result for result in right):
        return None
    correct = sandbox.search_schedules(request.reference, case)
    right = list(dict.fromkeys([*right, *correct.preemptions]))
    if len(right) == 1 and any(result not in right for result in sampled):
        return _first_difference(sampled, right)
    # Where there are several right results, one that takes more preemptions may just not have been met.
    found = [
        result
        for result, needed in sandbox.search_schedules(request.code, case).preemptions.items()
        if result not in right and (len(right) == 1 or needed in correct.covered)
    ]
    return _first_difference(found[:1], right)


def _sampled(code: str, case: str, sandbox: Sandbox, batches: int) -> list[Result]:
    """The tests' own schedules, which reach some orders that need many preemptions."""
    runs = (sandbox.run_scheduled(code, [case], batch) for batch in range(batches))
    return [schedule.values for run in runs for schedule in run.outcomes[0].schedules]


def _first_difference(results: Sequence[Result], right: Sequence[Result]) -> tuple[str, str] | None:
    for at in range(len(right[0])):
        for result in results:
            possible = [each[at] for each in right if each[:at] == result[:at]]
            if result[at] not in possible:
                return _either([each[at] for each in results]), _either(possible)
    return None


def _either(values: Sequence[str]) -> str:
    return shorten(" or ".join(dict.fromkeys(values)))
