"""Turns a message back into its rule. It knows the wordings, so it shows only that they say enough."""

import re
from functools import cache
from itertools import product
from typing import Any

from project_manager.roadmap.demands import Ban, Deadline, Exempt, Meaning, Reference, What, When, Who
from project_manager.roadmap.wording import wordings

_NUMBERS = ("day", "first", "last")


def read(text: str) -> Meaning:
    for opening in wordings()["openings"]:
        text = text.removeprefix(f"{opening} ")
    if found := _match(text, "reference"):
        other = What(**_match(found[0].pop("what"), "what")[0]) if "what" in found[0] else None
        return Reference(**found[0], what=other)
    if found := _match(text, "deadline"):
        return Deadline(**found[0])
    who, exempt = _match(text, "who", "exempt")
    what, when = _match(who.pop("scope"), "what", "when")
    return Ban(Who(**who), What(**what), When(**when), Exempt(**exempt))


def _match(text: str, *parts: str) -> list[dict[str, Any]]:
    """For each of these parts in a row, its kind and its slots."""
    for pattern, kinds in _patterns(parts):
        if found := pattern.fullmatch(text):
            slots: list[dict[str, Any]] = [{"kind": kind} for kind in kinds]
            for group, value in found.groupdict().items():
                slots[int(group[-1])][group[:-1]] = int(value) if group[:-1] in _NUMBERS else value
            return slots
    return []


@cache
def _patterns(parts: tuple[str, ...]) -> list[tuple[re.Pattern[str], list[str]]]:
    """The longest first, or a slot would swallow the words of a longer one."""
    choices = [[(kind, one) for kind, all_ in wordings()[part].items() for one in all_] for part in parts]
    found = []
    for chosen in sorted(product(*choices), key=lambda chosen: -sum(len(one) for _, one in chosen)):
        pieces = (
            re.sub(r"\\{(\w+)\\}", rf"(?P<\g<1>{at}>.+?)", re.escape(one))
            for at, (_, one) in enumerate(chosen)
        )
        found.append((re.compile("".join(pieces)), [kind for kind, _ in chosen]))
    return found
