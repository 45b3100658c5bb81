"""How long `run_tests` takes on threaded code, and whether its verdicts repeat while every core is busy."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, process_time

from code_review.models import CodeReviewAction, CodeReviewOptions
from code_review.modules import rules
from code_review.modules.generator import PullRequest, generate
from code_review.modules.grading import run_tests
from code_review.modules.world import Review
from code_review.sandbox import shared_sandbox
from code_review.settings import CodeReviewSettings
from shipgym.core.seeding import Draw
from shipgym.terminal import print_table

LEVELS = ("harder", "hardest")
TIMED_PROBLEMS = 50
REPEATED_PROBLEMS = 3
REPEATS = 100


def requests(level: str, count: int) -> list[PullRequest]:
    """Those with a bug."""
    drawn = (generate(Draw(level, seed), CodeReviewSettings().problems) for seed in range(2 * count))
    return [request for request in drawn if request.edits][:count]


def cpu_seconds() -> float:
    """Ours, the fork server's and its finished children's. Linux counts the last two in ticks of 10 ms."""
    [server] = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    fields = Path(f"/proc/{server}/stat").read_text().rpartition(")")[2].split()
    return process_time() + sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def step_milliseconds(request: PullRequest, code: str) -> float:
    review, started = Review(request, CodeReviewOptions(), code), perf_counter()
    rules.play(review, CodeReviewAction(action_type="run_tests"), shared_sandbox())
    return (perf_counter() - started) * 1000


def timing(level: str, fixed: bool) -> tuple[str, str, float, float, float]:
    problems = requests(level, TIMED_PROBLEMS)
    started = cpu_seconds()
    times = [step_milliseconds(request, request.reference if fixed else request.code) for request in problems]
    cpu = (cpu_seconds() - started) * 1000 / len(times)
    return level, "correct" if fixed else "buggy", median(times), quantiles(times, n=20)[-1], cpu


def repeatability(request: PullRequest) -> tuple[str, int, int]:
    def both(_: int) -> tuple[str, bool]:
        buggy, correct = (
            run_tests(code, request.visible, shared_sandbox()) for code in (request.code, request.reference)
        )
        return repr(buggy), bool(correct.failing)

    with ThreadPoolExecutor(2 * (os.cpu_count() or 1)) as pool:
        reports, failures = zip(*pool.map(both, range(REPEATS)), strict=True)
    return request.module.name, len(set(reports)), sum(failures)


def main() -> None:
    shared_sandbox().run_cases("", [])  # Starts the fork server.
    rows = [timing(level, fixed) for level in LEVELS for fixed in (False, True)]
    columns = ("level", "code", "median, ms", "95th percentile, ms", "mean CPU, ms")
    print_table(columns, rows, f"run_tests on {TIMED_PROBLEMS} problems")
    repeats = [repeatability(r) for level in LEVELS for r in requests(level, REPEATED_PROBLEMS)]
    header = ("module", "different results of the bug", "failures of the reference")
    print_table(header, repeats, f"{REPEATS} runs of each, with every core busy")


if __name__ == "__main__":
    main()
