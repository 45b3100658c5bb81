"""The cost of a step, a reset and a start, each beside OpenEnv's stock server."""

import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from _servers import drive, ours, script, started

from shipgym.core.registry import load_spec
from shipgym.terminal import print_table

STOCK = Path(__file__).with_name("_stock.py")
TASKS = [("project_manager", "project_hard"), ("log_triage", "cascading_failure")]
SESSIONS, STEPS, REPEATS = 16, 1500, 3


def microseconds_per_message(server, scripts) -> float:
    """Resets count as messages, for both servers."""
    messages = sum(len(one.frames) for one in scripts)
    rounds, before = STEPS // messages + 1, server.cpu_seconds
    drive(server, scripts, rounds)
    return 1e6 * (server.cpu_seconds - before) / (messages * rounds)


def step_rows():
    for name, task in TASKS:
        with ExitStack() as stack:
            mine = stack.enter_context(ours(name))
            for view, shape in (("full", (name, task)), ("text", ("echo",))):
                stock = stack.enter_context(started(STOCK, *shape))
                scripts = [script(name, task, seed, view) for seed in range(SESSIONS)]
                pairs = [
                    [microseconds_per_message(s, scripts) for s in (mine, stock)] for _ in range(REPEATS)
                ]
                yield f"µs of CPU a step, {task}, {view}", *map(median, zip(*pairs, strict=True))


def start_rows():
    with started(STOCK, "echo") as stock:
        baseline = (stock.start_seconds, stock.megabytes)
    for name in ("project_manager", "log_triage", "code_review"):
        with ours(name) as mine:
            yield f"seconds to /health, {name}", mine.start_seconds, baseline[0]
            yield f"MB at /health, {name}", mine.megabytes, baseline[1]


def reset_rows():
    for name, task in [*TASKS, ("log_triage", "silent_degradation")]:
        environment, times = load_spec(name).environment(), []
        for seed in range(200):
            began = time.process_time()
            environment.reset(seed, task_name=task)
            times.append(time.process_time() - began)
        yield task, 1000 * median(times)


def worker_rows():
    scripts = [script(*TASKS[0], seed, "text") for seed in range(2 * SESSIONS)]
    for workers in (1, 2):
        with ours(TASKS[0][0], "--workers", workers) as server:
            drive(server, scripts, 2)
            began, used = time.perf_counter(), time.process_time()
            steps = len(drive(server, scripts, 8))
            seconds = time.perf_counter() - began
            yield workers, round(steps / seconds), (time.process_time() - used) / seconds


if __name__ == "__main__":
    rows = [(*row, row[1] / row[2]) for row in (*step_rows(), *start_rows())]
    print_table(("figure", "ours", "stock", "ratio"), rows, f"Serving, {SESSIONS} sessions")
    print_table(("task", "ms"), list(reset_rows()), "A reset in-process")
    print_table(
        ("workers", "steps a second", "cores of the load generator"),
        list(worker_rows()),
        "project_hard, text",
    )
