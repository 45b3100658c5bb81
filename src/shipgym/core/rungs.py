"""The rungs of a ladder: each task of an environment, at each of its levels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from shipgym.core.registry import load_spec
from shipgym.core.settings import Settings


@dataclass(frozen=True)
class Rung:
    env: str
    task_name: str
    level: int | None = None

    @property
    def options(self) -> dict[str, Any]:
        return {"task_name": self.task_name} | ({} if self.level is None else {"level": self.level})

    def __str__(self) -> str:
        return "/".join(map(str, [self.env, *self.options.values()]))


def rungs(
    env: str, tasks: Sequence[str] = (), levels: Sequence[int] = (), settings: Settings | None = None
) -> list[Rung]:
    """Of these tasks, or of all that can be played here, easiest first. `levels` picks among any levels."""
    environment = load_spec(env).environment(settings)
    ready = (
        name
        for name in environment.easiest_first
        if not environment.task_named(name).missing(environment.settings)
    )
    return [
        Rung(env, task.name, task.level_for(level))
        for task in map(environment.task_named, tasks or ready)
        for level in (levels if levels and task.levels else task.rungs)
    ]
