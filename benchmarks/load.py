"""Many sessions at once, a long run, and jobs of ten times the usual size."""

import json
import resource
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from _servers import Script, drive, ours, script

from code_review.environment import CodeReviewEnvironment
from project_manager.environment import ProjectManagerEnvironment
from project_manager.settings import ProjectManagerSettings
from shipgym.terminal import print_table

CROWDS = [
    ("project_manager", "project_hard", 1000),
    ("log_triage", "cascading_failure", 1000),
    ("code_review", "medium", 128),
]
SOAK_STEPS, SOAK_LINTS = 200_000, 5_000


def crowd_row(name, task, sessions):
    """`drive` fails unless every text and reward equals that of the solo episode."""
    scripts, busy = [script(name, task, seed, "text") for seed in range(sessions)], []
    with ours(name, "--max-sessions", sessions + 1) as server:
        drive(server, scripts[:1])
        idle = server.megabytes
        seconds = drive(server, scripts, check=True, in_full_swing=lambda: busy.append(server.megabytes))
    return (
        name,
        sessions,
        1000 * median(seconds),
        1000 * quantiles(seconds, n=100)[-1],
        round(1024 * (busy[0] - idle) / sessions),
    )


def soak_rows(name, scripts, total):
    """Sessions come and go throughout. The first fifth warms the caches."""
    steps = 0
    with ours(name) as server:
        for fifth in range(1, 6):
            while steps < total * fifth / 5:
                steps += len(drive(server, scripts, rounds=2))
            time.sleep(0.5)
            family = server.family
            megabytes = round(sum(process.memory_info().rss for process in family) / 2**20)
            yield (
                name,
                steps,
                megabytes,
                server.process.num_threads(),
                server.process.num_fds(),
                len(family) - 1,
            )


def lint_script(seed):
    steps = [{"type": "step", "data": {"action_type": "run_linter"}}] * 10
    return Script([json.dumps(frame) for frame in [{"type": "reset", "data": {"seed": seed}}, *steps]], [])


def scenario_milliseconds(tasks):
    """A step, with a developer for every five tasks and everyone at work."""
    team = [{"id": f"d{n}", "name": "A", "skill": "backend", "capacity": 99} for n in range(tasks // 5)]
    task = {
        "name": "B",
        "task_type": "bug",
        "priority": 3,
        "effort": 9,
        "required_skill": "backend",
        "deadline": 60,
    }
    backlog = [task | {"id": f"t{n}", "depends_on": [f"t{n - 1}"] * (n % 5 > 0)} for n in range(tasks)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "big.json")
        path.write_text(json.dumps({"scenarios": {"big": {"developers": team, "tasks": backlog}}}))
        environment = ProjectManagerEnvironment(ProjectManagerSettings(scenarios=path))
        environment.reset(task_name="big")
    plan = {"task_ids": [entry["id"] for entry in backlog], "dev_ids": [f"d{n // 5}" for n in range(tasks)]}
    began = time.perf_counter()
    for action in [{"action_type": "sprint_plan", **plan}, *[{"action_type": "skip"}] * 59]:
        environment.step(action).model_dump_json()
    return 1000 * (time.perf_counter() - began) / 60


def fix_milliseconds(lines):
    environment, times = CodeReviewEnvironment(), []
    for seed in range(5):
        code = environment.reset(seed).code_snippet
        code += "".join(
            f"\n\ndef extra_{n}(x):\n    return x + {n}\n" for n in range((lines - code.count("\n")) // 4)
        )
        began = time.perf_counter()
        environment.step({"action_type": "fix", "fix_code": code + "# Fixed.\n"})
        environment.step({"action_type": "run_linter"})
        times.append(time.perf_counter() - began)
    return 1000 * median(times)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    header = ("env", "sessions", "median step, ms", "99th percentile, ms", "kB a session")
    print_table(header, [crowd_row(*crowd) for crowd in CROWDS], "Every session stepping at once, text view")
    sizes = [
        ("a step of 40 and 400 tasks", scenario_milliseconds(40), scenario_milliseconds(400)),
        ("a fix and lint of 120 and 1,200 lines", fix_milliseconds(120), fix_milliseconds(1200)),
    ]
    print_table(
        ("job", "usual, ms", "ten times, ms", "ratio"), [(*row, row[2] / row[1]) for row in sizes], "Size"
    )
    header = ("env", "steps", "MB", "threads", "descriptors", "children")
    for name, task, _ in CROWDS[:2]:
        steps = [script(name, task, seed, "text") for seed in range(16)]
        print_table(header, list(soak_rows(name, steps, SOAK_STEPS)), "A long run")
    lints = [lint_script(seed) for seed in range(5)]
    print_table(header, list(soak_rows("code_review", lints, SOAK_LINTS)), "Many lints")
