"""What is known of each change. It holds positions, names and hashes, and none of a package's code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from code_review.changes.trees import Layout, Tree, read_tree
from shipgym.core.seeding import Split
from shipgym.errors import UsageError, explain

BUNDLED = Path(__file__).parent / "bundled"
SUFFIX = ".changes.jsonl"
TREES = "trees"

Side = Literal["before", "after"]
Span = tuple[Side, int, int]
"""Bytes of the same file, on one side of the change."""
Lines = tuple[str, int, int]
"""A file, and its first and last line."""
Evidence = Literal["regression", "crash", "documented"]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Edit(_Record):
    path: str
    start: int
    end: int
    parts: tuple[str | Span, ...] = ()
    """What goes in the place of those bytes."""


class Snapshot(_Record):
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{40,64}$")]
    """The SHA-256 of a release's source distribution, or a commit."""
    version: str


class Test(_Record):
    id: str
    before: tuple[Lines, ...] = ()
    after: tuple[Lines, ...] = ()
    """Where it is written, so that it can be hidden."""


class Proven(_Record):
    edits: tuple[Edit, ...]
    tests: tuple[int, ...]
    """Those that reveal it, by their place in the change's list."""
    checks: tuple[tuple[int, int], ...]
    """Those that reveal it: a test, and which of that test's checks."""


class Mistake(Proven):
    """Its edits spoil the tree after the change."""

    kind: str
    evidence: Evidence
    distance: int
    """The fewest of the package's calls between a test that reveals it and its line."""
    silent: bool
    """Whether it gives a wrong result, and no exception."""
    varied: bool
    """Whether it also shows on inputs that no test has."""
    linted: bool = False
    """Whether it leaves something that a linter would point to."""
    original_in_diff: bool = False
    """Whether the diff shows the right code being removed."""


class EscapedBug(Proven):
    """Its edits are the maintainers' fix, to the tree before the change."""

    left_out: tuple[str, ...] = ()
    """Of the later tests, those that need more of the change than this fix."""


class Change(_Record):
    before: Snapshot
    after: Snapshot
    split: Split
    message: str | None = None
    """A commit's. A release is described by its own change log."""
    size: int = 0
    """Lines of the package added and removed."""
    covering: tuple[str, ...] = ()
    """The test files that run those lines, best first."""
    left_out: tuple[str, ...] = ()
    left_out_before: tuple[str, ...] = ()
    """Tests that fail, are slow or are flaky on the maintainers' own tree."""
    tests: tuple[Test, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    escaped: tuple[EscapedBug, ...] = ()


class Package(_Record):
    """The first line of a file. Each later line is a change."""

    format: Literal[1]
    name: str
    licence: str | None = None
    libraries: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Material:
    """A change, with its files."""

    package: Package
    change: Change
    trees: Path

    def tree(self, side: Side) -> Tree:
        snapshot: Snapshot = getattr(self.change, side)
        return read_tree(tree_path(self.trees, snapshot))

    @cached_property
    def layout(self) -> Layout:
        return Layout.of(self.tree("after"), self.package.libraries)

    def edited(self, side: Side, edits: Sequence[Edit]) -> dict[str, bytes]:
        tree = dict(self.tree(side))
        for edit in sorted(edits, key=lambda edit: -edit.start):
            content = tree[edit.path]
            tree[edit.path] = content[: edit.start] + self.replacement(edit) + content[edit.end :]
        return tree

    def replacement(self, edit: Edit) -> bytes:
        return b"".join(
            part.encode() if isinstance(part, str) else self.tree(part[0])[edit.path][part[1] : part[2]]
            for part in edit.parts
        )


def tree_path(trees: Path, snapshot: Snapshot) -> Path:
    return trees / f"{snapshot.id}.zip"


@dataclass(frozen=True, eq=False)
class Index:
    materials: tuple[Material, ...]
    trees: Path

    @cached_property
    def digest(self) -> str:
        return sha256("".join(m.change.model_dump_json() for m in self.materials).encode()).hexdigest()[:16]

    @cached_property
    def snapshots(self) -> dict[Snapshot, Package]:
        return {s: m.package for m in self.materials for s in (m.change.before, m.change.after)}

    def absent(self) -> list[Snapshot]:
        present = {path.stem for path in self.trees.glob("*.zip")}
        return [snapshot for snapshot in self.snapshots if snapshot.id not in present]


@cache
def load_index(folder: Path, trees: Path) -> Index:
    if not (paths := sorted(folder.glob(f"*{SUFFIX}"))):
        raise UsageError(f"{folder} is not a folder from `shipgym corpus mine`: it has no *{SUFFIX} file.")
    materials = [material for path in paths for material in read_changes(path, trees)]
    return Index(tuple(materials), trees)


def read_changes(path: Path, trees: Path) -> Iterator[Material]:
    package = None
    for number, line in enumerate(path.read_text("utf-8-sig", errors="replace").split("\n"), 1):
        try:
            if line.strip() and package:
                yield Material(package, Change.model_validate_json(line), trees)
            elif line.strip():
                package = Package.model_validate_json(line)
        except ValidationError as error:
            raise UsageError(f"{path}, line {number}, is not of format 1. {explain(error, 2)}.") from None
