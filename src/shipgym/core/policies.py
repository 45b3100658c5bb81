"""What a policy is, and the baselines that each environment brings."""

import inspect
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, TypeVar

from shipgym.core.models import ResetOptions
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings
from shipgym.errors import UsageError

T = TypeVar("T")

Policy = Callable[[Any], Any]
"""Plays one episode: given an observation, returns an action model or a dict."""

BlindPolicy = Callable[..., Policy]
"""Makes one episode's policy from a random stream, without the draw, so that it cannot know the answer."""

Script = Callable[..., Generator[Any, Any, None]]
"""Takes the first observation and a random stream, yields actions, and is sent observations."""

Choice = tuple[Mapping[str, Any], Mapping[str, float]]
"""A candidate action with its named features, for the small learner."""

Choices = Callable[[Any], Sequence[Choice]]


@dataclass(frozen=True)
class Baselines:
    """A maker or script with a parameter named `options` or `settings` is also given those."""

    oracle: Callable[..., Policy]
    """Rebuilds the problem from the draw and the settings, and plays its known solution."""
    expert: BlindPolicy
    random: BlindPolicy
    shortcuts: Mapping[str, BlindPolicy]
    """One per way to earn reward without doing the work."""
    expert_lead: float = 0.3
    honest_on: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """These two stand in for the `AuditLimits` of a task that has none."""

    @property
    def names(self) -> list[str]:
        return ["oracle", "expert", "random", *self.shortcuts]

    def make(
        self,
        name: str,
        draw: Draw,
        settings: Settings,
        options: ResetOptions | None = None,
        sample: int | None = None,
    ) -> Policy:
        """Each `sample` of one problem has a random stream of its own."""
        public = {"task_name": draw.task_name, "level": draw.level, "split": draw.split}
        # The seed is the answer, so only the oracle's draw holds it.
        options = (options or ResetOptions()).model_copy(update=public | {"seed": None, "index": None})
        if name == "oracle":
            return _offering(self.oracle, options=options)(draw, settings)
        blind = {"expert": self.expert, "random": self.random, **self.shortcuts}
        if name not in blind:
            raise UsageError(f"Unknown policy {name!r}. The policies are: {', '.join(self.names)}.")
        return _offering(blind[name], options=options, settings=settings)(
            draw.rng(f"policy {sample}" if sample else "policy")
        )


def _offering(function: Callable[..., T], **offered: Any) -> Callable[..., T]:
    wanted = inspect.signature(function).parameters
    return partial(function, **{name: value for name, value in offered.items() if name in wanted})


def scripted(script: Script) -> BlindPolicy:
    """Turn a script into a policy.

    Call it rather than decorate with it: the audit pickles policies, and so looks the script up by name.
    """
    return partial(_Scripted, script)


def named_scripts(*scripts: Script) -> dict[str, BlindPolicy]:
    return {script.__name__: scripted(script) for script in scripts}


def picking_evenly(choices: Choices) -> BlindPolicy:
    """The random policy of an environment that lists its candidate actions."""
    return partial(_pick_evenly, choices)


def _pick_evenly(choices: Choices, rng: Random) -> Policy:
    return lambda seen: rng.choice(choices(seen))[0]


class _Scripted:
    def __init__(self, script: Script, rng: Random, options: Any = None, settings: Any = None) -> None:
        self._script, self._rng = _offering(script, options=options, settings=settings), rng
        self._running: Generator[Any, Any, None] | None = None

    def __call__(self, observation: Any) -> Any:
        if self._running is None:
            self._running = self._script(observation, self._rng)
            return next(self._running)
        return self._running.send(observation)
