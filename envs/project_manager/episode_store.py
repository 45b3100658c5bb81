"""Holds the episodes of HTTP callers between requests."""

import secrets
from dataclasses import dataclass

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
    claimed: bool = False
    """Whether anyone has come back for it by cookie or by id."""


class EpisodeStore:
    """Bounded and expiring. An episode is found by its id, else by cookie, else it is the default one."""

    def __init__(self, size: int, idle_seconds: float) -> None:
        self._episodes: TTLCache[str, Stored] = TTLCache(size, idle_seconds)
        # A cookie is an opaque token, because a caller's own id may hold any character.
        self._cookies: TTLCache[str, str] = TTLCache(16 * size, idle_seconds)
        self._default = ""

    def add(self, stored: Stored, cookie: str | None) -> str:
        """Keep a new episode, and return its caller's cookie."""
        episode_id = stored.latest.info.episode_id
        if left_behind := self._episodes.get(self._cookies.get(cookie or "", "")):
            left_behind.claimed &= left_behind.named
        if episode_id not in self._episodes and len(self._episodes) >= self._episodes.maxsize:
            self._make_room()
        self._episodes[episode_id] = stored
        if cookie is None:
            self._default = episode_id
        if cookie is None or cookie not in self._cookies:
            cookie = secrets.token_hex(16)
        self._cookies[cookie] = episode_id
        return cookie

    def find(self, episode_id: str | None, cookie: str | None) -> Stored | None:
        own = self._cookies.get(cookie or "", "")
        key = episode_id or (self._default if cookie is None else own)
        stored = self._episodes.get(key)
        if stored:
            stored.claimed |= bool(episode_id or cookie)
            # Writing an entry again restarts its idle time.
            self._episodes[key] = stored
            if cookie and own:
                self._cookies[cookie] = own
        return stored

    def _make_room(self) -> None:
        """Give up the stalest episode that has ended, or else that nobody is playing."""
        ended = (key for key, stored in self._episodes.items() if stored.latest.done)
        unclaimed = (key for key, stored in self._episodes.items() if not stored.claimed)
        key = next(ended, None) or next(unclaimed, None)
        if key is None:
            raise EnvironmentFault(f"The server is full: {len(self._episodes)} episodes are being played.")
        del self._episodes[key]
