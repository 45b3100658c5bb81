"""What `pull_request` costs on the bundled packages: a reset, a test run, and many sessions at once."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from _timing import milliseconds

import shipgym
from code_review.changes.trees import test_files
from code_review.repositories.levels import LEVELS
from code_review.repositories.world import Checkout
from code_review.sandbox.scratch import scratch_copy
from code_review.sandbox.worker.protocol import TREE
from shipgym.core.seeding import Draw
from shipgym.serving.local import local_server
from shipgym.terminal import print_table

SEEDS, SESSIONS = 30, 64
RUN_TESTS = {"action_type": "run_tests"}
review = shipgym.make("code_review")


def new_pytest(checkout: Checkout) -> float:
    """Its second run, which has bytecode as ours does. It loads no plugin that we do not."""
    problem = checkout.problem
    files = [path for path in test_files(checkout.files) if path not in problem.left_out_of_shown]
    command = [sys.executable, "-m", "pytest", "-q", "-c", os.devnull, "--rootdir", ".", *files]
    command += [f"--deselect={test}" for test in problem.left_out_of_shown]
    variables = {"PYTHONPATH": ":".join(root or "." for root in problem.material.layout.roots)}
    variables |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    with scratch_copy(checkout.files) as scratch:
        options = {"cwd": scratch.folder / TREE, "env": variables, "capture_output": True}
        subprocess.run(command, **options)
        return milliseconds(subprocess.run, command, **options)


def test_runs() -> None:
    rows = []
    for seed in range(SEEDS):
        review.reset(seed, task_name="pull_request", level=4)
        first, again = (milliseconds(review.step, RUN_TESTS) for _ in range(2))
        checkout, theirs = review.world, new_pytest(review.world)
        workspace = checkout.problem.material.layout.workspace(checkout.files)
        idle = milliseconds(checkout.sandbox.execute, workspace, "")
        collected = milliseconds(checkout.sandbox.run_tests, workspace, test_files(checkout.files), only=[])
        rows.append((theirs, first, again, idle, collected - idle, again - collected, theirs / again))
    names = (
        "new pytest",
        "first run",
        "later run",
        "- fork and copy",
        "- collection",
        "- the tests",
        "ratio",
    )
    print_table(("run_tests", "median ms"), zip(names, map(median, zip(*rows, strict=True)), strict=True))


def resets() -> None:
    rows = []
    for level in (0, len(LEVELS) - 1):
        times = [
            milliseconds(review.reset, seed, task_name="pull_request", level=level) for seed in range(100)
        ]
        rows.append((f"pull_request {level}", median(times), quantiles(times, n=20)[-1]))
    for label in ("first", "again"):
        times = [milliseconds(review.reset, seed, task_name="escaped_bug") for seed in range(SEEDS)]
        rows.append((f"escaped_bug, {label}", median(times), quantiles(times, n=20)[-1]))
    print_table(("reset", "median ms", "95th percentile"), rows)


def transcript(seed: int, url: str | None = None) -> list[tuple[str, float]]:
    draw = Draw("pull_request", seed, level=seed % len(LEVELS))
    act = shipgym.load_spec("code_review").policy("oracle", draw, review.settings)
    with shipgym.ToolSession("code_review", url) as session:
        seen = [(session.reset(task_name=draw.task_name, seed=seed, level=draw.level), 0.0)]
        while not session.result.done:
            action = dict(act(session.result))
            seen.append((session.call(action.pop("action_type"), action), session.result.reward))
        return seen


def sessions() -> None:
    alone = list(map(transcript, range(SESSIONS)))
    with local_server("code_review") as url, ThreadPoolExecutor(SESSIONS) as threads:
        together = list(threads.map(transcript, range(SESSIONS), [url] * SESSIONS))
    same = sum(one == other for one, other in zip(alone, together, strict=True))
    print(f"{same} of {SESSIONS} sessions at once match their solo runs.")


if __name__ == "__main__":
    resets()
    test_runs()
    sessions()
