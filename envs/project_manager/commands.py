"""`shipgym backlog`, added through the `shipgym.commands` entry-point group."""

from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shipgym.errors import UsageError
from shipgym.extras import require_extra
from shipgym.terminal import AsJson, print_json, progress, results

if TYPE_CHECKING:
    from project_manager.backlogs.importing.issues import Report

app = typer.Typer(help="Import and solve your own backlogs.", no_args_is_help=True, rich_markup_mode=None)


@app.command("import")
def import_(
    export: Annotated[
        Path, typer.Argument(metavar="FILE", help="Jira's CSV, or the JSON of `gh issue list`.")
    ],
    team: Annotated[Path, typer.Option(help="A JSON or YAML file of `developers` and `absences`.")],
    out: Annotated[Path, typer.Option(help="The scenario file to write: YAML, or JSON if it is named so.")],
    name: Annotated[str, typer.Option(help="The scenario's name.")] = "backlog",
    start: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="Day 1. By default, the export's latest update."),
    ] = None,
    sprints: Annotated[int | None, typer.Option(min=1, help="By default, as many as the work needs.")] = None,
    days_per_sprint: Annotated[int, typer.Option(min=1, max=1000, help="Working days.")] = 10,
    done: Annotated[
        list[str] | None, typer.Option(help="A status that means finished. Repeat it for several.")
    ] = None,
    day_first: Annotated[
        bool | None,
        typer.Option("--day-first/--month-first", help="How to read 03/04/2026, if no date shows it."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Turn a tracker's export into a scenario, and say what was skipped or assumed."""
    from project_manager.backlogs.importing.importer import Choices, import_backlog

    choices = Choices(name, start.date() if start else None, sprints, days_per_sprint, done or (), day_first)
    report = import_backlog(export, team, out, choices)
    if as_json:
        print_json(report)
    else:
        _print_report(report)
        results.print(f"Wrote {report.tasks} tasks to {out}, and skipped {len(report.skipped)} issues.")


def _print_report(report: "Report") -> None:
    grouped = defaultdict(list)
    for skipped in report.skipped:
        grouped[f"Skipped, as {skipped.reason}"].append(skipped.id)
    for one in report.assumed:
        value = "" if one.value is None else f" {one.value}"
        grouped[f"Assumed {one.field}{value}, as {one.reason}"].append(one.id or "the project")
    for line in [*(f"{said}: {' '.join(ids)}" for said, ids in grouped.items()), *report.warnings]:
        results.print(line)


@app.command()
def solve(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A scenario file.")],
    seconds: Annotated[float, typer.Option(min=0, max=86400, help="The time limit for each scenario.")] = 30,
    chart: Annotated[Path | None, typer.Option(help="A Gantt chart to draw: .png, .svg or .pdf.")] = None,
    as_json: AsJson = False,
) -> None:
    """Find each scenario's best plan, play it through the rules, and bound what any plan could score."""
    require_extra("solve", "ortools", "Solving")
    from project_manager.backlogs import load_scenarios
    from project_manager.backlogs.solving import gantt, search

    if chart and chart.suffix.lower() not in gantt.FORMATS:
        raise UsageError(f"Cannot draw {chart}: its name must end in one of {', '.join(gantt.FORMATS)}.")
    problems, solved = {name: found.problem for name, found in load_scenarios(file).items()}, []
    for name, problem in problems.items():
        search.check_size(name, problem)
    with progress(f"Solving scenarios, each for up to {seconds:g} s", len(problems)) as advance:
        for name, problem in problems.items():
            solved.append((problem, search.solve(name, problem, seconds)))
            advance()
    if as_json:
        print_json({"scenarios": [solution for _, solution in solved]})
    for problem, solution in () if as_json else solved:
        for line in gantt.lines(problem, solution):
            results.print(line)
        results.print(
            f"{solution.name}: the plan scores {solution.score:.3f}, and none can beat {solution.bound:.3f}. "
            f"{len(solution.late)} of {len(problem.tasks)} tasks are late. {gantt.KEY}"
        )
    if chart:
        gantt.draw(solved, chart)
