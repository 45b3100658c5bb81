"""Lays code out as a function of its syntax tree alone, so that layout cannot point at a bug."""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ruff import find_ruff_bin

_OPTIONS = ("--isolated", "--no-cache", "--line-length=110", "--config=format.skip-magic-trailing-comma=true")


def format_all(unparsed: Sequence[str]) -> list[str]:
    """Takes the output of `ast.unparse`."""
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"m{number}.py") for number in range(len(unparsed))]
        for path, source in zip(paths, unparsed, strict=True):
            path.write_text(source + "\n", "utf-8")
        subprocess.run([find_ruff_bin(), "format", *_OPTIONS, folder], capture_output=True, check=True)
        return [path.read_text("utf-8") for path in paths]
