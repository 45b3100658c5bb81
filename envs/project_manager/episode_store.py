"""Holds the episodes of HTTP callers between requests."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from cachetools import TTLCache

from project_manager.environment import ProjectManagerEnvironment
from project_manager.models import ProjectManagerObservation
from shipgym.errors import EnvironmentFault


@dataclass
class Stored:
    environment: ProjectManagerEnvironment
    latest: ProjectManagerObservation
    named: bool
    """Whether the caller chose its id, and so may be playing several at once."""
    player: Literal["unknown", "anonymous", "known"] = "unknown"
    """A first reset carries no cookie, so only a later request shows whether its caller keeps one."""
    number: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """A large scenario steps in a thread, so requests for one episode have to take turns."""


class EpisodeStore:
    """Bounded and expiring. An episode is found by its id, else by its cookie, else it is the default."""

    def __init__(self, size: int, idle_seconds: float) -> None:
        # The cookie is the key, because a caller's own id may hold any character and need not be unique.
        self._episodes: TTLCache[str, Stored] = TTLCache(size, idle_seconds)
        self._added = 0

    def add(self, stored: Stored, cookie: str | None) -> str:
        """Keep a new episode, and return its cookie."""
        if cookie is not None:
            stored.player = "known"
            if previous := self._episodes.get(cookie):
                previous.player = "known"
                if not previous.named or _id(previous) == _id(stored):
                    del self._episodes[cookie]
        if len(self._episodes) >= self._episodes.maxsize:
            self._make_room()
        self._added = stored.number = self._added + 1
        key = secrets.token_hex(16)
        self._episodes[key] = stored
        return key

    def find(self, episode_id: str | None, cookie: str | None) -> Stored | None:
        own = self._episodes.get(cookie or "")
        if episode_id and not (own and _id(own) == episode_id):
            key = self._newest(lambda stored: _id(stored) == episode_id)
        else:
            key = self._default() if cookie is None else cookie
        stored = self._episodes.get(key)
        if stored:
            if cookie is not None or (episode_id and stored.named and stored.player == "unknown"):
                stored.player = "known"
            elif not episode_id:
                stored.player = "anonymous"
            # Writing an entry again restarts its idle time.
            self._episodes[key] = stored
        return stored

    def _default(self) -> str:
        return self._newest(lambda stored: stored.player != "known")

    def _newest(self, matches: Callable[[Stored], bool]) -> str:
        numbered = [(stored.number, key) for key, stored in self._episodes.items() if matches(stored)]
        return max(numbered, default=(0, ""))[1]

    def _make_room(self) -> None:
        """Give up an episode that has ended, or a default one that another has replaced."""
        default = self._default()
        for key, stored in self._episodes.items():
            if stored.latest.done or (stored.player == "anonymous" and key != default):
                del self._episodes[key]
                return
        raise EnvironmentFault(f"The server is full: {len(self._episodes)} episodes are being played.")


def _id(stored: Stored) -> str:
    return stored.latest.info.episode_id
