"""A folder that holds one run's copy of a repository, and that is watched while the run lasts."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from code_review.sandbox.worker import limits
from code_review.sandbox.worker.protocol import TEMPORARY, TREE
from shipgym.errors import EnvironmentFault


class Scratch:
    def __init__(self, folder: Path, files: Mapping[str, bytes]) -> None:
        self.folder = folder
        folders = {path[:at] for path in files for at, character in enumerate(path) if character == "/"}
        for name in [TEMPORARY, TREE, *(f"{TREE}/{name}" for name in sorted(folders))]:
            (folder / name).mkdir()
        for path, content in files.items():
            Path(f"{folder}/{TREE}/{path}").write_bytes(content)
        self._most_entries = len(files) + len(folders) + limits.SCRATCH_ENTRIES
        self._most_bytes = sum(map(len, files.values())) + limits.SCRATCH_BYTES

    def is_overfull(self) -> bool:
        entries, size, folders = 0, 0, [str(self.folder)]
        try:
            while folders and entries <= self._most_entries and size <= self._most_bytes:
                with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folders.pop()) as listing:
                    for entry in listing:
                        entries += 1
                        folders += [entry.path] * entry.is_dir(follow_symlinks=False)
                        with suppress(FileNotFoundError):
                            size += entry.stat(follow_symlinks=False).st_size
        except OSError:  # It is nested too deeply to be measured.
            return True
        return entries > self._most_entries or size > self._most_bytes


@contextmanager
def scratch_copy(files: Mapping[str, bytes]) -> Iterator[Scratch]:
    with ExitStack() as cleanup:
        try:
            folder = Path(tempfile.mkdtemp(prefix="shipgym-")).resolve()
            cleanup.callback(_remove, folder)
            scratch = Scratch(folder, files)
        except OSError as error:
            raise EnvironmentFault(
                f"No scratch copy of the repository could be made: {error.strerror}."
            ) from None
        yield scratch


def _remove(folder: Path) -> None:
    """shutil.rmtree recurses, so a run could nest folders beyond it."""
    subprocess.run(["rm", "-rf", folder], stderr=subprocess.DEVNULL, check=False)
