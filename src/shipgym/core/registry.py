"""Finds environments through the `shipgym.environments` entry-point group."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from typing import Any

from fastapi import APIRouter

from shipgym.core.environment import EpisodeEnvironment
from shipgym.core.policies import Baselines, Choices
from shipgym.errors import UsageError

GROUP = "shipgym.environments"

AnyEnvironment = EpisodeEnvironment[Any, Any, Any, Any]


@dataclass(frozen=True)
class EnvironmentSpec:
    """Everything that the shared code knows about one environment."""

    environment: type[AnyEnvironment]
    baselines: Baselines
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
