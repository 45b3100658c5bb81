"""The text that a model reads."""

from code_review.changes.trees import is_source
from code_review.repositories import diffs
from code_review.repositories.actions import PullRequestAction, RepairAction
from code_review.repositories.generator import CLEAN_ONE_IN
from code_review.repositories.problem import Problem
from code_review.repositories.remarks import NEAR_LINES
from code_review.repositories.rewards import FALSE_ALARM, FIX, PLACE, REGRESSION_TEST
from code_review.repositories.world import Checkout

DIFF_LINES = 2_000
MOST_FILES = 30

REVIEWING = f"""\
Review this pull request to a Python package. One request in {CLEAN_ONE_IN} is right: approve it to \
score 1. Any other has one or two mistakes in what the package does, in or caused by its changes. Its \
description, docs and tests are right.
Score, shared among the mistakes: {FIX} for a fix that passes the hidden tests and breaks none; {PLACE} \
for a comment within {NEAR_LINES} lines of the mistake, or of your working fix; with the fix, \
{REGRESSION_TEST} for a test of your own that fails on the mistake and passes without it. Each other \
comment costs {FALSE_ALARM}."""
REPAIRING = f"""\
A user reports a bug in this Python package. Fix its cause.
Score {FIX + PLACE} for a fix that passes the maintainers' hidden tests, works on like inputs and breaks \
nothing; with it, {REGRESSION_TEST} for a test of your own that fails on the bug and passes on their fix."""
TESTS_HIDDEN = "Some of the tests have been taken out, and the rest may not show a mistake."
SANDBOX = "Code runs without network, threads or processes, so tests that need them are not run."


def review_briefing(checkout: Checkout) -> str:
    rules = [REVIEWING, *[TESTS_HIDDEN] * bool(checkout.problem.hidden)]
    return _briefing(checkout, rules, PullRequestAction.manual(), diff_text(checkout.problem))


def repair_briefing(checkout: Checkout) -> str:
    sources = _some(list(filter(is_source, sorted(checkout.files))))
    return _briefing(checkout, [REPAIRING], RepairAction.manual(), f"The package's files: {sources}")


def _briefing(checkout: Checkout, rules: list[str], manual: str, ending: str) -> str:
    request, opening = checkout.request, " ".join([*rules, SANDBOX, f"You have {checkout.max_steps} steps."])
    return "\n\n".join([f"{opening}\n{manual}", f"{request.title}\n{request.description}".strip(), ending])


def diff_text(problem: Problem) -> str:
    """The package's own changes in full, as far as there is room, and the names of the other files."""
    base, lines, others = problem.base or {}, list[str](), []
    for path in diffs.changed_paths(base, problem.shown):
        shown = list(diffs.shown(path, base, problem.shown)) if is_source(path) else []
        if shown and len(lines) + len(shown) <= DIFF_LINES:
            lines += shown
        else:
            others.append(path)
    return "\n".join([*lines, *[f"Also changed, and shown by diff: {_some(others)}"] * bool(others)])


def _some(paths: list[str]) -> str:
    return ", ".join(paths[:MOST_FILES]) + f" and {len(paths) - MOST_FILES} more" * (len(paths) > MOST_FILES)


def update(checkout: Checkout) -> str:
    if checkout.over:
        return "Your work is handed in."
    return f"{checkout.output}\nSteps left: {checkout.max_steps - len(checkout.actions)}.".lstrip("\n")
