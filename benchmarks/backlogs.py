"""How long a large export takes to import, and how near its bound the solver gets in its default time."""

import csv
import sys
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import yaml
from _timing import milliseconds

from project_manager.backlogs import load_scenarios
from project_manager.backlogs.importing.importer import Choices, import_backlog
from project_manager.backlogs.solving.search import solve
from project_manager.sprints.generator.levels import LEVELS
from shipgym.terminal import print_table

sys.path.append(str(Path(__file__).parents[1]))
from tests.project_manager.exported import exported

SECONDS, SEEDS = 30, 20
START = date(2026, 3, 2)
SKILLS = ("backend", "frontend", "devops")
TEAM = [
    {
        "id": f"dev{n}",
        "name": f"dev{n}",
        "skill": (*SKILLS, "fullstack")[n % 4],
        "capacity": 13,
        "productivity": pace,
    }
    for n, pace in enumerate((1, 1.2, 0.8, 1, 1.4, 1, 1.1, 0.9))
]


def write_export(path: Path, rows: int, weeks: int) -> None:
    rng = Random(rows)
    header = ["Issue key", "Summary", "Description", "Priority", "Labels", "Due date"]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*header, "Custom field (Story Points)", "Inward issue link (Blocks)"])
        for n in range(rows):
            due = START + timedelta(7 + rng.randint(0, 7 * (weeks - 1)))
            priority = rng.choice(["Highest", "High", "Medium", "Low", "Lowest"])
            blocker = f"A-{rng.randrange(n)}" if n and rng.random() < 0.25 else ""
            cells = (
                priority,
                rng.choice(SKILLS),
                f"{due:%d/%b/%y} 9:05 AM",
                rng.choice((1, 2, 3, 5, 8)),
                blocker,
            )
            writer.writerow([f"A-{n}", f"Task {n}", "One, two.\n" * 200, *cells])


def imported(folder: Path) -> None:
    (team := folder / "team.yaml").write_text(yaml.safe_dump({"developers": TEAM}))
    export, out, rows = folder / "export.csv", folder / "out.yaml", []
    for tasks, weeks in ((150, 20), (150, 14), (150, 10), (500, 50)):
        write_export(export, tasks, weeks)
        importing = milliseconds(import_backlog, export, team, out, Choices(start=START))
        found, problem = [], load_scenarios(out)["backlog"].problem
        solving = milliseconds(lambda: found.append(solve("", problem, SECONDS)))  # noqa: B023
        rows.append(
            (
                tasks,
                weeks,
                importing / 1000,
                solving / 1000,
                solve("", problem, 0).score,
                found[0].score,
                found[0].bound,
            )
        )
    print_table(("tasks", "weeks", "import s", "solve s", "greedy plan", "score", "bound"), rows)


def generated() -> None:
    rows = []
    for name in LEVELS:
        scores = [
            [solve(name, exported(name, seed), seconds).score for seed in range(SEEDS)]
            for seconds in (0, SECONDS)
        ]
        rows.append((name, *(f"{each.count(1)} of {SEEDS}" for each in scores)))
    print_table(("worth 1.0", "greedy plan", "solver"), rows)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        imported(Path(scratch))
    generated()
