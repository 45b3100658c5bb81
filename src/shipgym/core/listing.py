"""What there is to play."""

import platform
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from shipgym.core.registry import AnyEnvironment, environment_names, load_spec
from shipgym.errors import UsageError

TOKEN_BUDGETS = "tokens.yaml"


@dataclass(frozen=True)
class TaskInfo:
    env: str
    task_name: str
    version: str
    description: str
    levels: list[int]
    default_level: int | None
    chance: list[float]
    """For each level, the mean score of a guess, where that is worth stating."""
    verbs: list[str]
    max_steps: int | None
    default: bool
    """Whether a caller gets it without naming it."""
    data: str | None
    """A digest of the user's scenario or corpus that it draws from."""
    tokens: dict[str, int] | None
    """The longest `prompt` and `completion` of the oracle, if they have been measured."""


@dataclass(frozen=True)
class Listing:
    """What a log has to know of the process that plays its episodes."""

    python: str | None
    tasks: list[TaskInfo]

    def named(self, task_name: str) -> TaskInfo:
        known = {task.task_name: task for task in self.tasks}
        if task_name not in known:
            raise UsageError(f"Unknown task {task_name[:40]!r}. The tasks are: {', '.join(known)}.")
        return known[task_name]


def tasks(env: str | None = None, **settings: Any) -> list[TaskInfo]:
    """The tasks of one environment, with those that its settings add, or of all environments."""
    classes = [load_spec(name).environment for name in ([env] if env else environment_names())]
    return [info for cls in classes for info in listing(cls(cls.settings_cls.checked(**settings))).tasks]


def listing(environment: AnyEnvironment) -> Listing:
    budgets = _token_budgets(environment.name)
    described = [
        TaskInfo(
            env=environment.name,
            task_name=name,
            version=task.version,
            description=task.description,
            levels=list(range(len(task.levels))),
            default_level=task.level_for(None),
            chance=list(task.chance),
            verbs=list(dict.fromkeys(v for level in task.rungs for v in task.action_at(level).verbs)),
            max_steps=task.max_steps,
            default=name in environment.task_names,
            data=(data := task.data(environment.settings)),
            tokens=None if data else budgets.get(name),
        )
        for name, task in environment.playable.items()
    ]
    return Listing(platform.python_version(), described)


def _token_budgets(package: str) -> dict[str, dict[str, int]]:
    found = find_spec(package)
    paths = [Path(folder, TOKEN_BUDGETS) for folder in (found and found.submodule_search_locations) or ()]
    return next((yaml.safe_load(path.read_bytes()) for path in paths if path.is_file()), {})
