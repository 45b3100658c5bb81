"""Finds the task or developer that an action means, however it is written."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Generic, TypeVar

T = TypeVar("T")


class Directory(Generic[T]):
    """One serves a whole action, so that a plan of many loosely written ids goes through them only once."""

    def __init__(self, known: Mapping[str, T], prefix: str, name_of: Callable[[T], str]) -> None:
        self._known, self._prefix, self._name_of = known, prefix.lower(), name_of

    def find(self, written: str) -> T | None:
        """The one that is meant: "t3", "3" and its name are all T03."""
        if written in self._known:
            return self._known[written]
        plain = self._plain(written)
        found = self._by_plain_id.get(plain, []) if plain else []
        if len(found) != 1:
            found = self._by_name.get(written.strip(' "').lower(), [])
        return found[0] if len(found) == 1 else None

    def _plain(self, text: str) -> str:
        return re.sub(r"^[\s_-]*0*", "", text.strip().lower().removeprefix(self._prefix))

    @cached_property
    def _by_plain_id(self) -> dict[str, list[T]]:
        return _grouped((self._plain(id_), entry) for id_, entry in self._known.items())

    @cached_property
    def _by_name(self) -> dict[str, list[T]]:
        return _grouped((self._name_of(entry).lower(), entry) for entry in self._known.values())


def _grouped(pairs: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for key, entry in pairs:
        groups[key].append(entry)
    return groups
