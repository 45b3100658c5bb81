"""What stakeholders' messages mean. Each rule is judged on the work done, never on an action."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from project_manager.roadmap.project import Person, Task


class Who(NamedTuple):
    kind: Literal["person", "team", "everyone", "all_but"]
    name: str = ""


class What(NamedTuple):
    kind: Literal["component", "milestone", "task"]
    name: str

    def includes(self, task: Task) -> bool:
        return self.name == (task.id if self.kind == "task" else getattr(task, self.kind))


class When(NamedTuple):
    kind: Literal["always", "days", "until", "once"]
    name: str = ""
    """A milestone."""
    first: int = 0
    last: int = 0

    def holds(self, day: int, finished: Mapping[str, int]) -> bool:
        """`finished` has milestones' days. One counts as finished from the day after."""
        if self.kind in ("until", "once"):
            return (finished.get(self.name, day) < day) == (self.kind == "once")
        return self.kind == "always" or self.first <= day <= self.last


class Exempt(NamedTuple):
    kind: Literal["nothing", "person", "task"]
    name: str = ""


@dataclass(frozen=True)
class Ban:
    who: Who
    what: What
    when: When
    exempt: Exempt

    def covers(self, person: Person, task: Task) -> bool:
        """Whether it forbids this work whenever it holds."""
        if not self.what.includes(task) or self.exempt in (("person", person.name), ("task", task.id)):
            return False
        if self.who.kind in ("person", "all_but"):
            return (person.name == self.who.name) == (self.who.kind == "person")
        return self.who.kind == "everyone" or person.team == self.who.name


@dataclass(frozen=True)
class Deadline:
    kind: Literal["always", "if", "unless"]
    task: str
    day: int
    name: str = ""
    """The milestone that is, or is not, finished by that day."""

    def is_missed(self, tasks: Mapping[str, int], milestones: Mapping[str, int]) -> bool:
        applies = self.kind == "always" or (milestones.get(self.name, self.day + 1) <= self.day) == (
            self.kind == "if"
        )
        return applies and tasks.get(self.task, self.day + 1) > self.day


@dataclass(frozen=True)
class Reference:
    kind: Literal["withdraw", "also", "instead"]
    message: str
    what: What | None = None


Rule = Ban | Deadline
Meaning = Rule | Reference


@dataclass(frozen=True)
class Message:
    id: str
    day: int
    sender: str
    text: str
    meaning: Meaning


def take_in(rules: dict[str, Rule], message_id: str, meaning: Meaning) -> None:
    """Updates the rules in force, which go by their messages' ids."""
    if not isinstance(meaning, Reference):
        rules[message_id] = meaning
        return
    earlier = rules[meaning.message] if meaning.kind == "also" else rules.pop(meaning.message)
    if meaning.what:
        assert isinstance(earlier, Ban)
        rules[message_id] = replace(earlier, what=meaning.what)
