"""What both trackers say of an issue, and what is reported about an import."""

import re
from dataclasses import dataclass, field
from datetime import date
from unicodedata import normalize

from shipgym.core.data import read_data


@dataclass
class Issue:
    key: str
    title: str
    kind: str = ""
    status: str = ""
    finished: bool | None = None
    """None if only the name of its status could tell."""
    priority: str = ""
    points: float | None = None
    due: date | None = None
    touched: date | None = None
    sprint: str = ""
    components: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    assignee: str = ""
    parent: str = ""
    blocked_by: list[str] = field(default_factory=list)
    blocks: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Skipped:
    id: str
    reason: str


@dataclass(frozen=True)
class Assumed:
    id: str | None
    """None for the project as a whole."""
    field: str
    value: str | int | None
    reason: str


@dataclass
class Report:
    tasks: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    assumed: list[Assumed] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def skip(self, key: str, reason: str) -> None:
        self.skipped.append(Skipped(key, reason))

    def assume(self, key: str | None, name: str, value: str | int | None, reason: str) -> None:
        self.assumed.append(Assumed(key, name, value, reason))


def plain(name: str) -> str:
    """So that "Won't Do", "won't-do" and "WONT DO" are one name."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", normalize("NFKC", name).lower())))


def meaning(topic: str, *names: str) -> str | None:
    """What vocabulary.yaml makes of the first of these names that it knows."""
    listed = read_data(__package__, "vocabulary.yaml")[topic]
    return next((key for name in names for key, words in listed.items() if plain(name) in words), None)


def naturally(name: str) -> list[str]:
    """Sprint 9 comes before Sprint 10."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
