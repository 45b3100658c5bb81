"""Turns a `--policy` name into a policy for each episode."""

import inspect
import pkgutil
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from shipgym.core.policies import Policy
from shipgym.core.registry import EnvironmentSpec
from shipgym.core.settings import Settings
from shipgym.errors import UsageError
from shipgym.rollouts.chat import read_action
from shipgym.rollouts.episode import Job
from shipgym.rollouts.log import Sampling

MODEL_PREFIX = "openai:"


@dataclass(frozen=True)
class Player:
    """It can be pickled, so that it can be sent to another machine."""

    spec: EnvironmentSpec
    settings: Settings
    name: str
    base_url: str | None = None

    @asynccontextmanager
    async def policies(self) -> AsyncIterator[Callable[[Job], Policy]]:
        action_cls = self.spec.environment.action_cls
        if self.name.startswith(MODEL_PREFIX):
            from shipgym.rollouts.endpoint import ModelPolicy, connect

            model = self.name.removeprefix(MODEL_PREFIX)
            async with connect(self.base_url) as client:
                yield lambda job: ModelPolicy(client, model, action_cls, job.sampling or Sampling())
        elif ":" in self.name:
            function = _load_function(self.name)

            async def act(seen: Any) -> dict[str, Any]:
                reply = function(seen)
                return read_action(action_cls, await reply if inspect.isawaitable(reply) else reply)

            yield lambda job: act
        else:
            yield lambda job: self.spec.baselines.make(self.name, job.draw, self.settings)


def _load_function(name: str) -> Callable[[Any], Any]:
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        function: Callable[[Any], Any] = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise UsageError(f"Cannot load the policy {name}: {error}") from None
    if not callable(function):
        raise UsageError(f"The policy {name} is not a function.")
    return function
