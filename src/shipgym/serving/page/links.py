"""The browser holds its episode, as options and actions, and asks for the screen that they lead to.

So asking twice changes nothing, any worker can answer, and whatever the server forgets it plays again.
"""

import json
from hashlib import sha256
from threading import Lock
from typing import Any

from cachetools import TTLCache
from pydantic import BaseModel, Field, ValidationError

from shipgym.core.html import render
from shipgym.core.registry import EnvironmentSpec
from shipgym.core.settings import Settings
from shipgym.errors import UsageError, explain
from shipgym.serving.page.visit import Visit
from shipgym.serving.settings import ServerSettings
from shipgym.viewer import episode
from shipgym.viewer.forms import verb_forms

MOST_STEPS = 1_000
MOST_KEPT = 32
NOT_ON_THE_PAGE = {"index", "view", "auto_difficulty"}


class Link(BaseModel):
    task_name: str
    seed: str = ""
    """As text, since JavaScript rounds large numbers. If it is blank, one is drawn."""
    level: int | None = None
    options: dict[str, str] = Field(default_factory=dict)
    edition: str | None = None
    """The task's version and data, when the episode began."""
    actions: list[dict[str, Any]] = Field(default_factory=list, max_length=MOST_STEPS)
    watched: int | None = Field(default=None, ge=0, le=MOST_STEPS)
    """If it is set, the expert plays so many steps instead."""

    @property
    def steps(self) -> int:
        return len(self.actions) if self.watched is None else self.watched

    def key(self, steps: int) -> str:
        played = self.actions[:steps] if self.watched is None else steps
        return sha256(
            json.dumps([self.task_name, self.seed, self.level, self.options, played]).encode()
        ).hexdigest()


class Screen(BaseModel):
    link: Link
    board: str
    feed: str
    done: bool
    refused: bool


class Visits:
    def __init__(self, spec: EnvironmentSpec, settings: Settings, server: ServerSettings) -> None:
        self._spec, self._settings = spec, settings
        self._kept: TTLCache[str, Visit] = TTLCache(min(MOST_KEPT, server.max_sessions), server.idle_timeout)
        self._lock = Lock()

    def screen(self, link: Link) -> Screen:
        visit = self._take(link) or self._begin(link)
        link = link.model_copy(
            update={"seed": str(visit.draw.seed), "edition": link.edition or visit.edition}
        )
        if link.edition != visit.edition:
            raise UsageError(
                f"This episode was played on {link.edition}, and this server has {visit.edition}."
            )
        try:
            while (played := len(visit.actions)) < link.steps:
                visit.step(link.actions[played] if link.watched is None else visit.experts_choice())
        except ValidationError as error:
            self._keep(link, visit)
            raise UsageError(f"{explain(error)}.") from None
        shown = _draw(link, visit)
        self._keep(link, visit)
        return shown

    def _begin(self, link: Link) -> Visit:
        if (seed := link.seed.strip()) and not (seed.isdecimal() and len(seed) < 20):
            raise UsageError("The seed must be a whole number, or blank.")
        if taken := link.options.keys() & {*NOT_ON_THE_PAGE, "seed", "task_name", "level"}:
            raise UsageError(f"The page sets {min(taken)} itself.")
        number = int(seed) if seed else None
        return Visit(self._spec, self._settings, link.task_name, number, link.level, link.options)

    def _take(self, link: Link) -> Visit | None:
        """It leaves the cache, so that only one request ever has it."""
        now, before = link.key(link.steps), link.key(max(0, link.steps - 1))
        with self._lock:
            return self._kept.pop(now, None) or self._kept.pop(before, None)

    def _keep(self, link: Link, visit: Visit) -> None:
        key = link.key(len(visit.actions))
        with self._lock:
            self._kept[key] = visit


def _draw(link: Link, visit: Visit) -> Screen:
    scene = visit.scene(live=link.watched is None and not visit.seen.done)
    board = render(
        __package__,
        "board.html",
        briefing=scene.observations[0].text,
        offers=visit.offers if scene.live else [],
        forms=verb_forms(visit.environment.task.action_at(visit.seen.level)) if scene.live else "",
        board=episode.board(visit.environment, scene),
    )
    played = enumerate(zip(scene.actions, scene.observations[1:], strict=True), 1)
    steps = [episode.step(number, action, seen) for number, (action, seen) in played]
    feed = "".join([episode.status(scene), episode.debrief(visit.seen), *reversed(steps)])
    return Screen(link=link, board=board, feed=feed, done=visit.seen.done, refused=bool(visit.seen.error))
