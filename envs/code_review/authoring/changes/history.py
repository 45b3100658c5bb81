"""A git repository's commits as changes. Only objects are read, so none of its hooks or filters runs."""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from code_review.authoring.unusable import Unusable
from code_review.changes.index import Change, Snapshot, tree_path
from code_review.changes.trees import LARGEST_TREE, is_kept, write_tree
from shipgym.core.seeding import Split
from shipgym.errors import UsageError

SPLITS: tuple[Split, ...] = ("validation", "test")
SPLITS_ONE_IN = 10
ORDINARY_FILES = (b"100644", b"100755")
ASK_INTERPRETER = "import json, site, sys; print(json.dumps([sys.version_info[:2], site.getsitepackages()]))"


@dataclass(frozen=True)
class Commit:
    id: str
    parent: str | None
    message: str

    @property
    def label(self) -> str:
        return f"{self.id[:8]} {self.message.partition(chr(10))[0]}"


def split_of(commit: str) -> Split:
    return dict(enumerate(SPLITS)).get(int(commit, 16) % SPLITS_ONE_IN, "train")


class History:
    def __init__(self, repository: Path) -> None:
        self._repository = repository

    def commits(self, count: int) -> Iterator[Commit]:
        """The latest on the current branch. A merge stands for all that it brought in."""
        log = self._git(
            "log",
            "--first-parent",
            "--no-show-signature",
            f"-{count}",
            "-z",
            "--format=%H %P%n%B",
            "HEAD",
            "--",
        )
        for entry in filter(None, log.decode(errors="replace").split("\0")):
            ids, _, message = entry.partition("\n")
            id, *parents = ids.split()
            yield Commit(id, next(iter(parents), None), message.strip())

    def change(self, commit: Commit, trees: Path) -> Change:
        """Stores both of its trees."""
        if not commit.parent:
            raise Unusable("it has no parent")
        before, after = (self._snapshot(id, trees) for id in (commit.parent, commit.id))
        return Change(before=before, after=after, split=split_of(commit.id), message=commit.message)

    def _snapshot(self, commit: str, trees: Path) -> Snapshot:
        snapshot = Snapshot(id=commit, version=commit[:8])
        if not (path := tree_path(trees, snapshot)).exists():
            write_tree(path, self._files(commit))
        return snapshot

    def _files(self, commit: str) -> dict[str, bytes]:
        blobs = {}
        for entry in filter(None, self._git("ls-tree", "-r", "-l", "-z", commit).split(b"\0")):
            facts, _, name = entry.partition(b"\t")
            mode, _, blob, size = facts.split()
            if mode in ORDINARY_FILES and is_kept(path := name.decode(errors="surrogateescape"), int(size)):
                blobs[path] = blob, int(size)
        if sum(size for _, size in blobs.values()) > LARGEST_TREE:
            raise Unusable(f"its files hold more than {LARGEST_TREE // 2**20} MiB")
        output = BytesIO(
            self._git("cat-file", "--batch", given=b"".join(b + b"\n" for b, _ in blobs.values()))
        )
        return {path: output.readline() and output.read(size + 1)[:-1] for path, (_, size) in blobs.items()}

    def _git(self, *arguments: str, given: bytes = b"") -> bytes:
        try:
            done = subprocess.run(
                ["git", "-C", self._repository, *arguments], input=given, capture_output=True, check=False
            )
        except FileNotFoundError:
            raise UsageError("Mining a repository needs git.") from None
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise UsageError(f"The history of {self._repository} cannot be read. {cause}")
        return done.stdout


def libraries_of(python: Path) -> tuple[str, ...]:
    """Its installed packages. The tests run on our own interpreter, so the two must be of one version."""
    try:
        answer = subprocess.run(
            [python.absolute(), "-I", "-c", ASK_INTERPRETER], capture_output=True, check=True
        ).stdout
        version, folders = json.loads(answer)
    except (OSError, ValueError, subprocess.CalledProcessError):
        raise UsageError(f"--python {python} is not a Python interpreter that starts.") from None
    if tuple(version) != sys.version_info[:2]:
        theirs, ours = (".".join(map(str, parts[:2])) for parts in (version, sys.version_info))
        raise UsageError(
            f"--python {python} is Python {theirs}, and Shipgym runs on {ours}. They must match."
        )
    return tuple(folder for folder in folders if Path(folder).is_dir())
