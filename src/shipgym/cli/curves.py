from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from shipgym.errors import UsageError
from shipgym.terminal import AsJson, print_json, print_table, printable, remarks, results

if TYPE_CHECKING:
    from shipgym.analysis.judge import Judgement
    from shipgym.analysis.runs import Run

DEFAULT_LOGS = Path("phase2_checkpoints")

Decimal = Annotated[
    Literal["point", "comma"] | None, typer.Option(help="The decimal mark, for files that leave it in doubt.")
]


class Warnings(list[str]):
    """Shows each warning once, and keeps it for the JSON document."""

    def __call__(self, message: str) -> None:
        if message not in self:
            self.append(message)
            remarks.print(printable(f"Warning: {message}"))


def curves(
    paths: Annotated[
        list[Path] | None, typer.Argument(help=f"Reward logs or folders of them; {DEFAULT_LOGS} if left out.")
    ] = None,
    out: Annotated[Path, typer.Option(help="The picture: .png, .svg or .pdf.")] = Path("reward_curve.png"),
    column: Annotated[
        str | None, typer.Option(help="The reward column; in our logs, return or score.")
    ] = None,
    decimal: Decimal = None,
    tasks: Annotated[list[str] | None, typer.Option("--task", help="Only this task; repeatable.")] = None,
    baselines: Annotated[
        list[Path] | None, typer.Option("--baseline", help="A log to draw as reference lines; repeatable.")
    ] = None,
    separate: Annotated[
        bool, typer.Option("--separate", help="One curve for each run, not their mean.")
    ] = False,
    as_task: Annotated[
        str | None, typer.Option(metavar="NAME", help="The task of the logs that name none, to average them.")
    ] = None,
    parts: Annotated[
        bool, typer.Option("--parts", help="Add a panel of reward parts to each curve.")
    ] = False,
    window: Annotated[int, typer.Option(min=1, help="Points in the trailing mean.")] = 5,
    theme: Annotated[Literal["light", "dark"], typer.Option(help="The picture's colours.")] = "light",
    title: Annotated[str | None, typer.Option(help="A title for the picture.")] = None,
    as_json: AsJson = False,
) -> None:
    """Draw reward curves, and say whether anything was learned."""
    from shipgym.analysis.baselines import match_baselines
    from shipgym.analysis.curves import build_curves
    from shipgym.analysis.judge import judge
    from shipgym.analysis.plot import check_picture_path, draw
    from shipgym.analysis.reading import read_logs

    check_picture_path(out)
    warn = Warnings()
    with remarks.status("Reading logs"):
        runs = _chosen(read_logs(paths or [DEFAULT_LOGS], column, decimal, warn), tasks, as_task)
    found = build_curves(runs, separate, warn)
    levels = match_baselines(read_logs(baselines, column, decimal, warn), found, warn) if baselines else []
    judgements = [judge(curve, warn) for curve in found]
    draw(found, out, baselines=levels, window=window, parts=parts, theme=theme, title=title, warn=warn)
    if as_json:
        print_json({"curves": judgements, "baselines": levels, "picture": str(out), "warnings": warn})
        return
    header = (
        "curve",
        "runs",
        "points",
        "first",
        "last",
        "change",
        "95% interval",
        "verdict",
        "failed",
        "missing",
    )
    print_table(header, map(_row, judgements))
    results.print(f"Wrote {out}.")


def show_interval(interval: tuple[float, float] | None) -> str | None:
    return f"{interval[0]:+z.3f} to {interval[1]:+z.3f}" if interval else None


def _chosen(runs: Sequence["Run"], tasks: Sequence[str] | None, as_task: str | None) -> list["Run"]:
    if as_task:
        runs = [
            run
            if run.names_task
            else replace(run, subject=replace(run.subject, task=as_task), names_task=True)
            for run in runs
        ]
    known = sorted({run.subject.task for run in runs})
    if unknown := [task for task in tasks or () if task not in known]:
        raise UsageError(f"The logs have no task {unknown[0]!r}. They have: {', '.join(known)}.")
    return [run for run in runs if not tasks or run.subject.task in tasks]


def _row(curve: "Judgement") -> tuple[object, ...]:
    counts = curve.name, len(curve.sources), curve.points
    return (
        *counts,
        curve.first_mean,
        curve.last_mean,
        curve.change,
        show_interval(curve.interval),
        curve.verdict,
        curve.failed,
        curve.missing,
    )
