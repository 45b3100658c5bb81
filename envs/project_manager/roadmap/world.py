"""A roadmap in progress. Only `rules` and `moves` change it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from project_manager.roadmap.actions import SPIKE
from project_manager.roadmap.demands import Message, Rule
from project_manager.roadmap.generator import Roadmap
from project_manager.roadmap.project import Person, Project


class Entry(NamedTuple):
    task: str
    not_before: int = 0
    is_spike: bool = False

    def __str__(self) -> str:
        return f"{SPIKE * self.is_spike}{self.task}{f'@{self.not_before}' if self.not_before else ''}"


@dataclass(eq=False)
class World:
    roadmap: Roadmap
    day: int = 1
    over: bool = False
    queues: dict[str, list[Entry]] = field(default_factory=lambda: defaultdict(list))
    spent: Counter[str] = field(default_factory=Counter)
    """By task, in hundredths."""
    known: set[str] = field(default_factory=set)
    """The tasks whose true efforts have been reported."""
    finished: dict[str, int] = field(default_factory=dict)
    delivered: dict[str, int] = field(default_factory=dict)
    """The day on which each milestone was finished."""
    component: dict[str, str] = field(default_factory=dict)
    """The one that each person has in their head."""
    worker: dict[str, str] = field(default_factory=dict)
    """Who has each task in theirs."""
    catching_up: dict[str, tuple[str, int]] = field(default_factory=dict)
    """By person: a task, and the days that they have spent on getting into it."""
    promises: dict[str, int] = field(default_factory=dict)
    promised: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """By milestone, the days for which each promise has stood. 0 is none."""
    messages: list[Message] = field(default_factory=list)
    rules: dict[str, Rule] = field(default_factory=dict)
    broken: dict[str, str] = field(default_factory=dict)
    """How, by message."""
    diary: list[list[tuple[Person, Entry]]] = field(default_factory=list)
    """The work of each day that has passed."""
    events: list[str] = field(default_factory=list)
    needs_decision: bool = False

    @property
    def project(self) -> Project:
        return self.roadmap.project

    def report(self, event: str, *, decide: bool = False) -> None:
        self.events.append(event)
        self.needs_decision |= decide
