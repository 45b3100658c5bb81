"""What a policy is, and the baselines that each environment brings."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, TypeVar

from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings
from shipgym.errors import UsageError

ObservationT = TypeVar("ObservationT")

Policy = Callable[[Any], Any]
"""Plays one episode: given an observation, returns an action model or a dict."""

BlindPolicy = Callable[[Random], Policy]
"""Makes one episode's policy from a random stream alone, so that it cannot know the answer."""

Choice = tuple[Mapping[str, Any], Mapping[str, float]]
"""A candidate action with its named features, for the small learner."""

Choices = Callable[[Any], Sequence[Choice]]


@dataclass(frozen=True)
class Baselines:
    oracle: Callable[[Draw, Any], Policy]
    """Rebuilds the problem from the draw and the settings, and plays its known solution."""
    expert: BlindPolicy
    random: BlindPolicy
    shortcuts: Mapping[str, BlindPolicy]
    """One per way to earn reward without doing the work."""
    expert_lead: float = 0.3
    """How far the expert's mean score must be above the random policy's."""
    honest_on: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a task, the shortcuts that are a fair way to solve it. The audit reports them without a limit."""

    @property
    def names(self) -> list[str]:
        return ["oracle", "expert", "random", *self.shortcuts]

    def make(self, name: str, draw: Draw, settings: Settings) -> Policy:
        if name == "oracle":
            return self.oracle(draw, settings)
        blind = {"expert": self.expert, "random": self.random, **self.shortcuts}
        if name not in blind:
            raise UsageError(f"Unknown policy {name!r}. The policies are: {', '.join(self.names)}.")
        return blind[name](draw.rng("policy"))


def scripted(script: Callable[[ObservationT, Random], Generator[Any, ObservationT, None]]) -> BlindPolicy:
    """Turn a generator, which yields actions and is sent observations, into a policy.

    Call it rather than decorate with it: the audit pickles policies, and so looks the script up by name.
    """
    return partial(_Scripted, script)


def named_scripts(*scripts: Callable[[Any, Random], Generator[Any, Any, None]]) -> dict[str, BlindPolicy]:
    return {script.__name__: scripted(script) for script in scripts}


def picking_evenly(choices: Choices) -> BlindPolicy:
    """The random policy of an environment that lists its candidate actions."""
    return partial(_pick_evenly, choices)


def _pick_evenly(choices: Choices, rng: Random) -> Policy:
    return lambda seen: rng.choice(choices(seen))[0]


class _Scripted:
    def __init__(self, script: Callable[[Any, Random], Generator[Any, Any, None]], rng: Random) -> None:
        self._script, self._rng = script, rng
        self._running: Generator[Any, Any, None] | None = None

    def __call__(self, observation: Any) -> Any:
        if self._running is None:
            self._running = self._script(observation, self._rng)
            return next(self._running)
        return self._running.send(observation)
