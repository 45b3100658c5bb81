"""One visitor's episode."""

import secrets
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from shipgym.core.html import render
from shipgym.core.policies import Policy
from shipgym.core.registry import EnvironmentSpec
from shipgym.core.scene import Scene
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings
from shipgym.errors import UsageError
from shipgym.viewer import episode

SEEDS_OFFERED = 1_000_000


class Visit:
    def __init__(
        self,
        spec: EnvironmentSpec,
        settings: Settings,
        task_name: str,
        seed: int | None,
        level: int | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self.spec, self.environment, self.options = spec, spec.environment(settings), dict(options or {})
        seed = secrets.randbelow(SEEDS_OFFERED) if seed is None else seed
        self.draw = Draw(task_name, seed, self.environment.read_options(self.options).split, level)
        self.observations = [self.environment.reset(seed, task_name=task_name, level=level, **self.options)]
        self.actions: list[dict[str, Any]] = []

    @property
    def seen(self) -> Any:
        return self.observations[-1]

    @property
    def edition(self) -> str:
        task = self.environment.task
        data = task.data(self.environment.settings)
        return f"version {task.version}" + (f" with the data {data}" if data else "")

    def scene(self, live: bool = False) -> Scene:
        return Scene(self.observations, self.actions, live)

    def step(self, action: Any) -> None:
        self.observations.append(self.environment.step(action))
        is_typed = isinstance(action, BaseModel)
        self.actions.append(action.model_dump(mode="json", exclude_defaults=True) if is_typed else action)

    def experts_choice(self) -> Any:
        if self.seen.done:
            raise UsageError("The episode has ended.")
        return self._expert(self.seen)

    @cached_property
    def _expert(self) -> Policy:
        return self.spec.policy("expert", self.draw, self.environment.settings, self.options)

    @property
    def offers(self) -> list[tuple[str, dict[str, Any]]]:
        return [] if self.seen.done else self.environment.web_actions(self.seen.model_dump())

    # The rest is for `layout`.

    def expert_steps(self) -> Iterator[None]:
        while not self.seen.done:
            self.step(self.experts_choice())
            yield

    @property
    def transcript(self) -> list[str]:
        played = zip(self.actions, self.observations[1:], strict=True)
        turns = (text for action, seen in played for text in (f"> {_spoken(action)}", seen.text))
        return [self.observations[0].text, *turns]

    @property
    def last_action(self) -> str:
        return _spoken(self.actions[-1]) if self.actions else ""

    @property
    def earned(self) -> Counter[str]:
        return episode.earned(self.scene())

    @property
    def board(self) -> str:
        return episode.board(self.environment, self.scene()) or render(
            __package__, "text.html", seen=self.seen
        )

    @property
    def status(self) -> str:
        latest = [episode.step(len(self.actions), action, self.seen) for action in self.actions[-1:]]
        return "".join([episode.status(self.scene()), episode.debrief(self.seen), *latest])


def _spoken(action: Mapping[str, Any]) -> str:
    return " ".join(map(str, action.values()))
