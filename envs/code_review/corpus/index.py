"""A built corpus: one JSON file for each module, with its cases and its proven bugs."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from shipgym.core.data import digest
from shipgym.core.seeding import Split
from shipgym.errors import UsageError, explain

BUNDLED = Path(__file__).parent / "proven"
SOURCES = Path(__file__).parent / "modules"

Level = Literal["easy", "medium", "hard", "harder", "hardest"]


class Case(NamedTuple):
    source: str
    expected: tuple[str, ...]


class Edit(NamedTuple):
    """Replaces the reference's lines from `start` up to `stop`, counted from 0."""

    start: int
    stop: int
    lines: tuple[str, ...]


class Bug(BaseModel, frozen=True):
    """Sets of cases are hexadecimal bit masks over the module's cases."""

    level: Level
    kinds: tuple[str, ...]
    edits: tuple[Edit, ...]
    failing: str
    crashing: str
    halves: tuple[str, ...] = ()
    """For a doubled bug, the cases that each of its two edits fails alone."""
    findings: int
    """How many findings the linter has."""


class Module(BaseModel, frozen=True):
    format: Literal[1] = 1
    name: str
    split: Split
    source_hash: str
    """Of the files that it was built from."""
    title: str
    description: str
    reference: str
    findings: int
    aliases: dict[str, tuple[str, ...]]
    cases: tuple[Case, ...]
    bugs: tuple[Bug, ...]


class Corpus:
    def __init__(self, modules: Sequence[Module]) -> None:
        self.modules = modules
        self._bugs: dict[tuple[str, str], dict[str, tuple[Module, list[Bug]]]] = {}
        for module in modules:
            for bug in module.bugs:
                by_module = self._bugs.setdefault((module.split, bug.level), {})
                by_module.setdefault(module.name, (module, []))[1].append(bug)

    @cached_property
    def digest(self) -> str:
        """Of all that a problem can come from, which the hash of the source files is not."""
        return digest("".join(module.model_dump_json(exclude={"source_hash"}) for module in self.modules))

    @property
    def levels(self) -> set[str]:
        return {level for split, level in self._bugs if split == "train"}

    def bugs(self, split: str, level: str) -> list[tuple[Module, list[Bug]]]:
        if (split, level) not in self._bugs:
            raise UsageError(f"This corpus has no {level} problem in its {split} split.")
        return list(self._bugs[split, level].values())


@cache
def load_corpus(folder: Path, names: tuple[str, ...] | None = None) -> Corpus:
    """The named modules, or all that the folder has."""
    paths = sorted(folder.glob("*.json") if names is None else [folder / f"{name}.json" for name in names])
    if not paths:
        raise UsageError(f"{folder} holds no built corpus; make one with `shipgym corpus build`.")
    return Corpus([read_module(path) for path in paths])


def read_module(path: Path) -> Module:
    try:
        return Module.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise UsageError(f"{path} is not a built module of format 1. {explain(error, most=2)}") from None


def write_module(module: Module, folder: Path) -> None:
    """One case or bug a line, so that a rebuild makes a readable diff."""
    text = module.model_dump_json().replace(',{"level":', ',\n{"level":').replace(']],["', ']],\n["')
    # A server may be reading the folder, so the file appears whole or not at all.
    draft = folder / f"{module.name}.draft"
    draft.write_text(text + "\n", "utf-8")
    draft.replace(folder / f"{module.name}.json")


def to_mask(indexes: Iterable[int]) -> str:
    return f"{sum(1 << index for index in indexes):x}"


def from_mask(mask: str) -> list[int]:
    bits = int(mask, 16)
    return [index for index in range(bits.bit_length()) if bits >> index & 1]


def apply_edits(reference: str, edits: Sequence[Edit]) -> str:
    lines = reference.split("\n")
    for edit in sorted(edits, reverse=True):
        lines[edit.start : edit.stop] = edit.lines
    return "\n".join(lines)


def edit_between(before: str, after: str) -> Edit:
    """The one run of lines that covers every difference."""
    old, new = before.split("\n"), after.split("\n")
    shortest = min(len(old), len(new))
    start = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - start) if old[-1 - at] != new[-1 - at]), shortest - start)
    return Edit(start, len(old) - tail, tuple(new[start : len(new) - tail]))
