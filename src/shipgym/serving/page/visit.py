"""One visitor's episode."""

import secrets
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from shipgym.core.html import render
from shipgym.core.registry import EnvironmentSpec
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings

SEEDS_OFFERED = 1_000_000


class Visit:
    def __init__(
        self,
        spec: EnvironmentSpec,
        settings: Settings,
        task_name: str,
        seed: int | None,
        level: int | None = None,
    ) -> None:
        self.spec, self.environment = spec, spec.environment(settings)
        self.draw = Draw(task_name, secrets.randbelow(SEEDS_OFFERED) if seed is None else seed, level=level)
        self.seen = self.environment.reset(self.draw.seed, task_name=task_name, level=level)
        self.transcript = [self.seen.text]
        self.earned: Counter[str] = Counter()
        self.last_action = ""

    def step(self, action: Any) -> None:
        self.seen = self.environment.step(action)
        sent = action.model_dump(exclude_defaults=True) if isinstance(action, BaseModel) else action
        self.last_action = " ".join(str(value) for value in sent.values())
        self.transcript += [f"> {self.last_action}", self.seen.text]
        self.earned.update(self.seen.reward_parts)

    def expert_steps(self) -> Iterator[None]:
        act = self.spec.policy("expert", self.draw, self.environment.settings)
        while not self.seen.done:
            self.step(act(self.seen))
            yield

    @property
    def offers(self) -> list[tuple[str, dict[str, Any]]]:
        return [] if self.seen.done else self.environment.web_actions(self.seen.model_dump())

    @property
    def board(self) -> str:
        return self.environment.render_web(self.seen.model_dump()) or render(
            __package__, "text.html", seen=self.seen
        )

    @property
    def status(self) -> str:
        return render(__package__, "status.html", visit=self, seen=self.seen, steps=len(self.transcript) // 2)
