"""The cost of a step, a reset and a start, each beside OpenEnv's stock server."""

import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import numpy as np
from _servers import Script, drive, ours, script, started

from shipgym.core.registry import load_spec
from shipgym.terminal import print_table

STOCK = Path(__file__).with_name("_stock.py")
TASKS = [("project_manager", "project_hard"), ("log_triage", "cascading_failure")]
SESSIONS, STEPS, REPEATS = 16, 2000, 5


def cpu_microseconds(server, scripts, rounds) -> float:
    before = server.cpu_seconds
    drive(server, scripts, rounds)
    return 1e6 * (server.cpu_seconds - before)


def step_costs(server, scripts) -> tuple[float, float]:
    """A step alone, found by taking off the cost of the resets alone; and a message, resets included."""
    steps = sum(len(one.frames) - 1 for one in scripts)
    rounds = STEPS // steps + 1
    whole = cpu_microseconds(server, scripts, rounds)
    resets = cpu_microseconds(server, [Script(one.frames[:1], []) for one in scripts], rounds)
    return (whole - resets) / (steps * rounds), whole / ((steps + len(scripts)) * rounds)


def step_rows():
    for name, task in TASKS:
        with ExitStack() as stack:
            mine = stack.enter_context(ours(name))
            for view, shape in (("full", (name, task)), ("text", ("echo",))):
                stock = stack.enter_context(started(STOCK, *shape))
                scripts = [script(name, task, seed, view) for seed in range(SESSIONS)]
                costs = [[step_costs(server, scripts) for server in (mine, stock)] for _ in range(REPEATS)]
                alone, with_resets = np.median(costs, axis=0).T.round().tolist()
                yield f"µs of CPU a step, {task}, {view}", *alone
                yield "  with the resets counted as steps", *with_resets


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
