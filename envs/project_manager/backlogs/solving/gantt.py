"""A plan as a chart: in characters for the terminal, and as a picture."""

import warnings
from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from project_manager.backlogs.solving.search import Solution
from project_manager.sprints.problem import Problem, Task
from shipgym.terminal import printable

FORMATS = (".png", ".svg", ".pdf")
COLUMNS, TITLE_WIDTH = 50, 32
KEY = "# is work and | the deadline."
ON_TIME, LATE = "#2a7ab0", "#d9662b"
INCHES_A_ROW, MOST_INCHES = 0.2, 300


def lines(problem: Problem, solution: Solution) -> Iterator[str]:
    days_a_column = ceil(problem.total_days / COLUMNS)
    tasks = _in_order(problem, solution)
    width = max(len(_label(task)) for task in tasks)
    for task in tasks:
        bar = ["."] * ceil(problem.total_days / days_a_column)
        bar[(task.deadline - 1) // days_a_column] = "|"
        stints = [stint for stint in solution.plan if stint.task_id == task.id]
        for stint in stints:
            for day in range(stint.first_day, stint.last_day + 1):
                bar[(day - 1) // days_a_column] = "#"
        yield f"{_label(task):{width}} {''.join(bar)} {_outcome(task, solution)}"


def draw(solved: Sequence[tuple[Problem, Solution]], path: Path) -> None:
    rows = [len(problem.tasks) + 6 for problem, _ in solved]
    figure = Figure((13, min(MOST_INCHES, INCHES_A_ROW * sum(rows))), layout="constrained")
    for axes, pair in zip(
        figure.subplots(len(rows), squeeze=False, height_ratios=rows)[:, 0], solved, strict=True
    ):
        _panel(axes, *pair)
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(path)


def _panel(axes: Axes, problem: Problem, solution: Solution) -> None:
    tasks = _in_order(problem, solution)
    row_of = {task.id: row for row, task in enumerate(tasks)}
    axes.barh(
        [row_of[stint.task_id] for stint in solution.plan],
        [stint.last_day - stint.first_day + 1 for stint in solution.plan],
        left=[stint.first_day - 0.5 for stint in solution.plan],
        color=[LATE if stint.task_id in solution.late else ON_TIME for stint in solution.plan],
    )
    marks = axes.scatter(
        [t.deadline + 0.5 for t in tasks], range(len(tasks)), marker="|", color="black", label="deadline"
    )
    axes.set(xlim=(0.5, problem.total_days + 1), ylim=(len(tasks), -1), xlabel="day")
    # A title with two dollar signs is no formula.
    axes.set_yticks(range(len(tasks)), [_label(task) for task in tasks], fontsize=8, parse_math=False)
    outcomes = [printable(_outcome(task, solution)) for task in tasks]
    axes.secondary_yaxis("right").set_yticks(range(len(tasks)), outcomes, fontsize=8, parse_math=False)
    title = f"{printable(solution.name)}: score {solution.score:.3f}, bound {solution.bound:.3f}"
    axes.set_title(title, loc="left", parse_math=False)
    key = [Patch(color=ON_TIME, label="on time"), Patch(color=LATE, label="late"), marks]
    axes.legend(handles=key, ncols=3, loc="lower right", bbox_to_anchor=(1, 1), frameon=False)
    axes.locator_params(axis="x", integer=True)
    axes.grid(axis="x", alpha=0.3)


def _in_order(problem: Problem, solution: Solution) -> list[Task]:
    starts = {stint.task_id: stint.first_day for stint in reversed(solution.plan)}
    return sorted(problem.tasks, key=lambda task: starts.get(task.id, problem.total_days + 1))


def _label(task: Task) -> str:
    name = task.name if len(task.name) <= TITLE_WIDTH else f"{task.name[: TITLE_WIDTH - 3]}..."
    return printable(f"{task.id} {name}")


def _outcome(task: Task, solution: Solution) -> str:
    people = dict.fromkeys(stint.dev_id for stint in solution.plan if stint.task_id == task.id)
    end = f"day {solution.finished[task.id]}" if task.id in solution.finished else "unfinished"
    verdict = (
        "cannot be on time" if task.id in solution.impossible else "late" if task.id in solution.late else ""
    )
    return ", ".join(part for part in (*people, end, verdict) if part)
