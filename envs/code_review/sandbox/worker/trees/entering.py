"""Shuts a child in with its scratch tree, before any of that tree's code has run."""

import os
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from .. import protocol
from ..profiles import standard_modules
from ..protocol import TEMPORARY, TREE
from . import showing

TEST_LIBRARIES = ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments")
VARIABLES = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PATH": os.defpath}


class Entrance:
    def __init__(self, confined: bool) -> None:
        self._keep_to = import_module("worker.confinement").keep_to if confined else None
        standard = Path(sysconfig.get_path("stdlib"))
        self._standard_path = [standard, *(Path(entry) for entry in sys.path if "lib-dynload" in entry)]
        self._test_libraries = [Path(import_module(name).__path__[0]) for name in TEST_LIBRARIES]
        build_facts = standard.glob("_sysconfigdata*")
        self._readable = [*standard_modules(), *build_facts, *self._standard_path[1:], *self._test_libraries]

    def inside(self, request: Callable[..., None]) -> Callable[..., None]:
        def entered(
            scratch: str, roots: list[str], libraries: list[str], own: list[str], **rest: Any
        ) -> None:
            self._enter(Path(scratch), roots, list(map(Path, libraries)), own)
            protocol.send("entered")
            request(**rest)

        return entered

    def _enter(self, scratch: Path, roots: list[str], libraries: list[Path], own: list[str]) -> None:
        if self._keep_to:
            # An installed copy of the repository would hold the answer.
            installed = [p for f in libraries for p in f.iterdir() if p.name.partition(".")[0] not in own]
            installed = [path for path in installed if path.exists() and path.name != "__pycache__"]
            readable = [*self._readable, *installed, *(_shared_libraries() if libraries else ())]
            self._keep_to(scratch, readable, [*self._standard_path, *self._test_libraries, *libraries])
        os.chdir(scratch / TREE)
        showing.tree()
        sys.path[:] = map(str, [*(scratch / TREE / root for root in roots), *self._standard_path, *libraries])
        sys.argv[:] = ["pytest"]
        sys.dont_write_bytecode = True
        tempfile.tempdir = str(scratch / TEMPORARY)
        os.environ.update(VARIABLES, HOME=tempfile.tempdir)


def _shared_libraries() -> list[Path]:
    """C extensions link to these. Folders are left out, as some systems keep site-packages among them."""
    folders = [Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or ""), Path("/usr/lib64")]
    found = [Path("/etc/ld.so.cache"), *(path for folder in folders for path in folder.glob("lib*.so.?"))]
    return list(filter(Path.exists, found))
