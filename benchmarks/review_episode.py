"""An honest code-review episode (tests, linter, comment, fix), beside the same tools in new processes."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from linter import lint_in_new_process
from sandbox import in_new_interpreter

from code_review.environment import CodeReviewEnvironment
from shipgym.terminal import print_table

EPISODES = 12


def seconds_each_way(environment, seed, folder):
    environment.reset(seed, task_name="medium")
    request = environment.world.request
    actions = [
        {"action_type": "run_tests"},
        {"action_type": "run_linter"},
        {"action_type": "comment", "comment_text": "Here.", "line": 1},
        {"action_type": "fix", "fix_code": request.reference + "# Reviewed.\n"},
    ]
    began = time.perf_counter()
    for action in actions:
        environment.step(action)
    middle = time.perf_counter()
    lint_in_new_process(request.code, folder)
    for code, cases in [
        (request.code, request.visible),
        (request.reference, request.visible),
        (request.reference, request.hidden),
    ]:
        # The bare runner evaluates one expression a case.
        in_new_interpreter(code, [f"exec({case.source!r})" for case in cases])
    return middle - began, time.perf_counter() - middle


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        environment = CodeReviewEnvironment()
        _warm_up, *pairs = (
            seconds_each_way(environment, seed, Path(scratch)) for seed in range(EPISODES + 1)
        )
    ours, theirs = (1000 * median(seconds) for seconds in zip(*pairs, strict=True))
    print_table(
        ("ours, ms", "new processes, ms", "times as fast"), [(ours, theirs, theirs / ours)], "A review"
    )
