from pathlib import Path
from typing import Annotated

import typer

from shipgym.cli.flags import EnvName
from shipgym.terminal import AsJson, print_json, results


def export(
    env: EnvName,
    out: Annotated[Path, typer.Option(help="A new or empty folder, or an earlier export to update.")],
    as_json: AsJson = False,
) -> None:
    """Write an environment as a folder that `openenv push` takes."""
    from shipgym.core.registry import load_spec
    from shipgym.packaging.folder import write_folder
    from shipgym.packaging.space import space_files

    files = space_files(load_spec(env))
    write_folder(files, out)
    if as_json:
        print_json({"env": env, "folder": str(out), "files": len(files)})
    else:
        results.print(f"Wrote {len(files)} files to {out}. To publish them: openenv push {out}")
