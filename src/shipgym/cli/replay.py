from pathlib import Path
from typing import Annotated

import typer

from shipgym.cli.flags import settings_for
from shipgym.errors import ShipgymError, UsageError
from shipgym.terminal import AsJson, print_json, progress, results


def replay(
    ctx: typer.Context,
    log: Annotated[Path, typer.Argument(help="An episode log from `run --out` or `train --out`.")],
    as_json: AsJson = False,
) -> None:
    """Play a log's actions again and check every reward."""
    from shipgym.core.registry import load_spec
    from shipgym.rollouts.log import read_log
    from shipgym.rollouts.replay import first_difference

    records = dict(read_log(log))
    if not records:
        raise UsageError(f"{log} holds no episode.")
    settings = settings_for(ctx, sorted({record.env for record in records.values()}))
    environments = {name: load_spec(name).environment(chosen) for name, chosen in settings.items()}
    differences = []
    with progress("Replaying episodes", len(records)) as advance:
        for line, record in records.items():
            if cause := first_difference(environments[record.env], record):
                differences.append({"line": line, "cause": cause})
            advance()
    finished = {line for line, record in records.items() if record.error is None}
    repeated, failed = finished - {found["line"] for found in differences}, len(records) - len(finished)
    if as_json:
        print_json(
            {"episodes": len(finished), "differences": differences} | ({"failed": failed} if failed else {})
        )
    else:
        unfinished = f" {failed} failed attempts are not counted." if failed else ""
        results.print(f"{len(repeated)} of {len(finished)} episodes repeat exactly.{unfinished}")
    if differences:
        raise ShipgymError(f"{log}, line {differences[0]['line']}: {differences[0]['cause']}")
