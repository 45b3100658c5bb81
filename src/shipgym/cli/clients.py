from pathlib import Path
from typing import Annotated

import typer

from shipgym.cli.flags import AnyEnv
from shipgym.errors import ShipgymError
from shipgym.terminal import results


def clients(
    env: AnyEnv = None,
    out: Annotated[Path, typer.Option(help="The folder that holds the clients.")] = Path("clients"),
    check: Annotated[bool, typer.Option("--check", help="Write nothing; fail if a client is stale.")] = False,
) -> None:
    """Generate the typed clients from the environments' schemas."""
    from shipgym.core.registry import environment_names, load_spec
    from shipgym.packaging.clients import stale_files, write_client

    for spec in map(load_spec, [env] if env else environment_names()):
        if not check:
            results.print(f"Wrote {write_client(spec, out)}")
        elif stale := stale_files(spec, out):
            raise ShipgymError(f"{stale[0]} is stale: run `shipgym clients`.")
