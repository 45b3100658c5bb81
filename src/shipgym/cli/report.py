from pathlib import Path
from typing import Annotated

import typer

from shipgym.cli.flags import settings_for
from shipgym.cli.scores import cell
from shipgym.errors import UsageError
from shipgym.terminal import AsJson, print_json, print_table, remarks, results

WORST_SHOWN = 10
COLUMNS = {
    "policy": "policy",
    "environment": "env",
    "task": "task_name",
    "version": "version",
    "options": "options",
    "level": "level",
    "tag": "tag",
    "episodes": "episodes",
    "failed": "failed",
    "score": "mean_score",
    "95% interval": "interval",
}


def report(
    ctx: typer.Context,
    logs: Annotated[list[Path], typer.Argument(metavar="LOG...", help="Episode logs from `run --out`.")],
    out: Annotated[Path, typer.Option(help="The HTML file to write.")] = Path("report.html"),
    episodes: Annotated[int, typer.Option(min=0, help="The most that open step by step.")] = 60,
    seed: Annotated[
        list[int] | None, typer.Option(help="Always include this seed's episodes. Repeat it for several.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write one HTML file of scores by kind of problem, and of episodes as they were played."""
    from shipgym.core.registry import load_spec
    from shipgym.reports.building import build
    from shipgym.reports.plays import read_plays

    if out.suffix.lower() not in (".html", ".htm") or out.resolve() in map(Path.resolve, logs):
        raise UsageError(f"--out would replace {out} with a web page. Give a name that ends in .html.")
    plays = read_plays(logs)
    if absent := set(seed or ()) - {play.record.seed for play in plays}:
        raise UsageError(f"No episode has seed {min(absent)}.")
    settings = settings_for(ctx, sorted({play.record.env for play in plays}))
    environments = {name: load_spec(name).environment(chosen) for name, chosen in settings.items()}
    out.parent.mkdir(parents=True, exist_ok=True)
    built = build(plays, environments, episodes, seed or ())
    out.write_text(built.html, "utf-8", errors="replace")
    for warning in built.warnings:
        remarks.print(f"Warning: {warning}")
    if as_json:
        counts = {"out": str(out), "episodes": len(plays), "included": built.included}
        print_json(counts | {"slices": [each.as_json() for each in built.slices], "warnings": built.warnings})
        return
    worst = [each.as_json() for each in built.slices if each.summary.mean_score is not None][:WORST_SHOWN]
    rows = [[cell(each[key]) for key in COLUMNS.values()] for each in worst]
    print_table(list(COLUMNS), rows, "The worst")
    results.print(f"Wrote {out}. {built.included} of {len(plays)} episodes open step by step.")
