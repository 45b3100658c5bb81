"""Finds environments through the `shipgym.environments` entry-point group."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from importlib.metadata import entry_points
from typing import Any

from fastapi import APIRouter

from shipgym.core.environment import EpisodeEnvironment
from shipgym.core.policies import Baselines, Choices, Policy
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings
from shipgym.core.task import Task
from shipgym.errors import UsageError

GROUP = "shipgym.environments"

AnyEnvironment = EpisodeEnvironment[Any, Any, Any, Any]


@dataclass(frozen=True)
class EnvironmentSpec:
    """Everything that the shared code knows about one environment."""

    environment: type[AnyEnvironment]
    baselines: Baselines
    """For the tasks that bring none of their own."""
    choices: Choices | None = None
    """Set this to let the small learner play."""
    demo_training: Mapping[str, int] = field(default_factory=dict)
    """The tasks that `shipgym demo` trains on, and for how many episodes."""
    routes: Callable[[Any, Any], APIRouter] | None = None
    """Builds extra HTTP routes from the environment's settings and the server's."""

    @property
    def name(self) -> str:
        return self.environment.name

    @property
    def client_package(self) -> str:
        return f"{self.name}_env"

    @property
    def class_prefix(self) -> str:
        return self.name.title().replace("_", "")

    def baselines_of(self, task_name: str) -> Baselines:
        task = self._built_in(task_name)
        return (task and task.baselines) or self.baselines

    def policy(
        self,
        name: str,
        draw: Draw,
        settings: Settings,
        options: Mapping[str, Any] | None = None,
        sample: int | None = None,
    ) -> Policy:
        """One of the task's baselines, for the episode that these reset options start."""
        chosen = self.environment.read_options(dict(options or {}))
        if task := self._built_in(draw.task_name):
            draw = replace(draw, level=task.level_for(chosen.level if draw.level is None else draw.level))
        return self.baselines_of(draw.task_name).make(name, draw, settings, chosen, sample)

    def _built_in(self, task_name: str) -> Task[Any] | None:
        return next((task for task in self.environment.catalogue if task.name == task_name), None)


def environment_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


def load_spec(name: str) -> EnvironmentSpec:
    found = entry_points(group=GROUP)
    if name not in found.names:
        raise UsageError(
            f"Unknown environment {name!r}. The environments are: {', '.join(sorted(found.names))}."
        )
    spec: EnvironmentSpec = found[name].load()
    return spec


def make(name: str, **settings: Any) -> AnyEnvironment:
    """An environment in this process. Its settings are those of its server, such as `scenarios=FILE`."""
    environment = load_spec(name).environment
    chosen = environment.settings_cls.checked(**settings)
    chosen.prepare()
    return environment(chosen)
