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
from shipgym.core.tool_session import ToolSession
from shipgym.errors import UsageError
from shipgym.rollouts.chat import encodable
from shipgym.rollouts.episode import Agent, Job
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
    async def policies(self) -> AsyncIterator[Callable[[Job], Policy | Agent]]:
        if self.name.startswith(MODEL_PREFIX):
            from shipgym.rollouts.completions import Endpoint, connect
            from shipgym.rollouts.endpoint import ModelPolicy

            async with connect(self.base_url) as client:
                model, verbs = self.name.removeprefix(MODEL_PREFIX), self.spec.environment.action_cls
                shared = Endpoint(client, model)
                yield lambda job: ModelPolicy(
                    client, model, verbs, job.sampling or Sampling(), endpoint=shared
                )
        elif ":" in self.name:
            function = _load_function(self.name)
            yield lambda job: _FunctionPolicy(function)
        else:
            yield lambda job: self.spec.policy(self.name, job.draw, self.settings, job.options, job.sample)


class _FunctionPolicy(Agent):
    def __init__(self, function: Callable[[Any], Any]) -> None:
        super().__init__()
        self._function = function

    async def take_turn(self, episode: ToolSession) -> None:
        reply = self._function(episode.result)
        reply = await reply if inspect.isawaitable(reply) else reply
        if isinstance(reply, str):
            self.replies.append({"role": "assistant", "content": encodable(reply)})
        await episode.reply_async(reply)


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
