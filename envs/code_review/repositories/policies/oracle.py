"""Plays the known solution through the ordinary actions."""

from collections.abc import Iterator
from itertools import count

from code_review.changes.trees import is_source
from code_review.repositories import diffs, generator
from code_review.repositories.examples import examples_of, regression_test
from code_review.repositories.grading import tellings_of
from code_review.repositories.policies.reading import DONE, RUN_TESTS, Action, comment, write
from code_review.repositories.problem import Problem
from code_review.sandbox.trees import TreeSandbox
from code_review.settings import CodeReviewSettings
from shipgym.core.policies import Policy
from shipgym.core.seeding import Draw

TEST_FILE = "test_regression.py"


def review_oracle(draw: Draw, settings: CodeReviewSettings) -> Policy:
    return _playing(generator.pull_request(draw, settings.changes).problem, settings.tree_sandbox)


def repair_oracle(draw: Draw, settings: CodeReviewSettings) -> Policy:
    return _playing(
        generator.escaped_bug(draw, settings.changes, settings.tree_sandbox).problem, settings.tree_sandbox
    )


def _playing(problem: Problem, sandbox: TreeSandbox) -> Policy:
    # Running the tests first only makes a transcript worth learning from.
    actions = [RUN_TESTS, *solution(problem, sandbox)]
    return lambda seen: actions[seen.step + (len(actions) > seen.max_steps)]


def solution(problem: Problem, sandbox: TreeSandbox) -> Iterator[Action]:
    if not problem.faults:
        yield {"action_type": "approve"}
        return
    for path, first, _ in (fault.places[0] for fault in problem.faults if problem.base is not None):
        yield comment(path, min(first, len(problem.shown[path].splitlines())))
    for path in filter(is_source, diffs.changed_paths(problem.shown, problem.true)):
        yield from _edits(path, problem.shown[path], problem.true[path])
    examples = [examples_of(tellings_of(problem, fault, sandbox)) for fault in problem.faults]
    yield write(TEST_FILE, regression_test([example for some in examples for example in some]))
    yield DONE


def _edits(path: str, faulty: bytes, true: bytes) -> Iterator[Action]:
    """From the last to the first, each with just enough around it to be unique."""
    lines, better = (
        [diffs.text_of(line).replace("\r\n", "\n") for line in content.splitlines(keepends=True)]
        for content in (faulty, true)
    )
    for _, start, end, better_start, better_end in reversed(diffs.differences(faulty, true)):
        text = "".join(lines)
        around = ((lines[max(start - n, 0) : start], lines[end : end + n]) for n in count())
        above, below = next(
            (above, below) for above, below in around
            if (search := "".join([*above, *lines[start:end], *below])).strip() and text.count(search) == 1
        )  # fmt: skip
        replace = "".join([*above, *better[better_start:better_end], *below])
        yield {"action_type": "edit", "path": path, "search": search, "replace": replace}
        lines[start:end] = better[better_start:better_end]
