"""What a scenario costs as it grows to the limits of the format."""

import json
import sys
import tempfile
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

from project_manager.settings import ProjectManagerSettings
from project_manager.spec import SPEC
from shipgym.core.seeding import Draw
from shipgym.terminal import print_table

SIZES = [(300, 30), (2_000, 200)]
DAYS = 1_000
SKILLS = ("backend", "frontend", "devops", "fullstack")


def scenario(tasks: int, developers: int) -> dict[str, Any]:
    rng = Random(0)
    return {
        "num_sprints": DAYS // 10,
        "developers": [
            {"id": f"dev{n}", "name": f"Dev {n}", "skill": SKILLS[n % 4], "capacity": 20}
            for n in range(developers)
        ],
        "tasks": [
            {
                "id": f"T{n}",
                "name": f"Task {n}",
                "task_type": "feature",
                "priority": rng.randint(1, 5),
                "effort": rng.randint(1, 20),
                "required_skill": rng.choice(SKILLS[:3]),
                "deadline": 20 + n * (DAYS - 20) // tasks,
                "depends_on": [f"T{rng.randrange(n)}"] if n and rng.random() < 0.3 else [],
            }
            for n in range(tasks)
        ],
        "instructions": [
            {
                "id": f"I{n}",
                "release_day": 1,
                "text": "Soon.",
                "target_sprint": 100,
                "affects_tasks": [f"T{n}"],
            }
            for n in range(0, tasks, 10)
        ],
    }


def measure(settings: ProjectManagerSettings, policy: str) -> tuple[object, ...]:
    environment = SPEC.environment(settings)
    act = SPEC.policy(policy, Draw("large", 0), settings)
    settings.prepare()
    began = process_time()
    seen = environment.reset(0, task_name="large")
    reset, choosing, steps = process_time() - began, 0.0, []
    while not seen.done:
        began = process_time()
        action = act(seen)
        chosen = process_time()
        seen = environment.step(action)
        choosing += chosen - began
        steps.append(process_time() - chosen)
    return policy, seen.score, len(steps), choosing, sum(steps), 1000 * reset, 1000 * max(steps)


if __name__ == "__main__":
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.json")
        for size in SIZES:
            path.write_text(json.dumps({"scenarios": {"large": scenario(*size)}}))
            for policy in sys.argv[1:] or ("random", "expert", "fill_and_leave"):
                rows.append((*size, *measure(ProjectManagerSettings(scenarios=path), policy)))
    costs = ("policy s", "environment s", "reset ms", "slowest step ms")
    print_table(("tasks", "developers", "policy", "score", "steps", *costs), rows, "CPU time of one episode")
