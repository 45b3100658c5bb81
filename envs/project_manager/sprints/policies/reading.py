"""Understands instructions from their text, as a careful reader who knows the phrases would."""

import re
from collections.abc import Sequence
from functools import cache

from project_manager.models import InstructionView, ProjectManagerObservation
from project_manager.sprints.generator.words import words
from project_manager.sprints.instructions import (
    Before,
    Drop,
    FinishBy,
    Freeze,
    KeepOff,
    KeepOffArea,
    KeepOn,
    Rule,
)

KINDS: Sequence[type[Rule]] = (FinishBy, Before, KeepOn, KeepOff, KeepOffArea, Freeze, Drop)
_TASK = r'T\d+|"[^"]+"'
_SLOTS = {"task": _TASK, "first": _TASK, "day": r"day \d+|the end of sprint \d+"}


def read_rule(instruction: InstructionView, seen: ProjectManagerObservation) -> Rule | None:
    """None for an instruction that only withdraws another."""
    if instruction.status == "noted":
        return None
    # A scenario file's instructions are in its author's words, and all mean the same.
    plain = FinishBy(tuple(instruction.affects_tasks), instruction.target_sprint * seen.sprint_length)
    if instruction.text.endswith(plain.spelt_out()):
        return plain
    ids = {f'"{task.name}"': task.id for task in seen.tasks} | {dev.name: dev.id for dev in seen.developers}
    for kind, pattern in _patterns():
        if match := pattern.search(instruction.text):
            slots = {slot: ids.get(said, said) for slot, said in match.groupdict().items()}
            if kind is FinishBy:
                unit, number = slots["day"].split()[-2:]
                return FinishBy(
                    (slots["task"],), int(number) * (seen.sprint_length if unit == "sprint" else 1)
                )
            return kind(**{slot: int(said) if said.isdigit() else said for slot, said in slots.items()})
    return plain


def withdrawn_by(instruction: InstructionView) -> str | None:
    match = re.search(r"\bI\d+\b", instruction.text)
    return match[0] if match else None


@cache
def _patterns() -> list[tuple[type[Rule], re.Pattern[str]]]:
    def slot(match: re.Match[str]) -> str:
        return f"(?P<{match[1]}>{_SLOTS.get(match[1], '[A-Za-z0-9]+')})"

    return [
        (kind, re.compile(re.sub(r"\\\{(\w+)\\\}", slot, re.escape(template))))
        for kind in KINDS
        for template in words()[kind.kind]
    ]
