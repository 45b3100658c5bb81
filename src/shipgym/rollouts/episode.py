"""Plays one episode and records it."""

import inspect
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import BaseModel

from shipgym.core.listing import Listing
from shipgym.core.policies import Policy
from shipgym.core.rewards import tidy
from shipgym.core.seeding import Draw
from shipgym.core.sessions import Session
from shipgym.core.tool_session import ToolSession
from shipgym.errors import EnvironmentFault
from shipgym.rollouts.chat import encodable
from shipgym.rollouts.log import EpisodeRecord, Sampling


@dataclass(frozen=True)
class Job:
    """One episode to play."""

    env: str
    version: str
    policy: str
    task_name: str
    seed: int
    options: Mapping[str, Any] = field(default_factory=dict)
    sampling: Sampling | None = None
    data: str | None = None
    python: str | None = None
    sample: int | None = None

    @classmethod
    def of(cls, listing: Listing, policy: str, task_name: str, seed: int, **how: Any) -> Self:
        """With the version and the data that the task has where it will be played."""
        task = listing.named(task_name)
        return cls(
            task.env, task.version, policy, task_name, seed, data=task.data, python=listing.python, **how
        )

    @property
    def key(self) -> str:
        return EpisodeRecord(**vars(self)).key

    @property
    def draw(self) -> Draw:
        return Draw(self.task_name, self.seed, self.options.get("split", "train"), self.options.get("level"))


class Hopeless(EnvironmentFault):
    """A failure that every other episode would meet too, such as a refused key."""


class Agent(ABC):
    """A policy that meets its episode as a model does, and keeps what it wrote."""

    tokens: int | None = None

    def __init__(self) -> None:
        self.replies: list[dict[str, Any]] = []
        self.mishaps: Counter[str] = Counter()

    @abstractmethod
    async def take_turn(self, episode: ToolSession) -> None:
        """Play exactly one step."""


async def play(
    session: Session,
    job: Job,
    policy: Policy | Agent,
    watch: Callable[[Any], None] = lambda observation: None,
) -> EpisodeRecord:
    """A failure of the policy or the environment gives a record with an `error`, never a low score."""
    record, episode = EpisodeRecord(**vars(job)), ToolSession(session)
    try:
        await episode.reset_async(**record.reset_options)
        watch(seen := episode.result)
        while not seen.done:
            await _take_turn(policy, episode)
            watch(seen := episode.result)
            record.rewards.append(seen.reward)
            record.refused += seen.error is not None
            for name, value in seen.reward_parts.items():
                record.reward_parts[name] = tidy(record.reward_parts.get(name, 0.0) + value)
    except Exception as error:
        record.error, record.hopeless = (
            encodable(f"{type(error).__name__}: {error}"),
            isinstance(error, Hopeless),
        )
    else:
        record.total, record.score = seen.cumulative_reward, seen.score
        # A client that was generated before these fields lacks them.
        record.truncated, record.tags = getattr(seen, "truncated", None), getattr(seen, "tags", None)
        record.lost = debrief.lost if (debrief := getattr(seen, "debrief", None)) else None
    record.actions, record.tokens = episode.actions, getattr(policy, "tokens", None)
    if isinstance(policy, Agent):
        record.replies, record.mishaps = policy.replies or None, dict(+policy.mishaps) or None
    return record


async def _take_turn(policy: Policy | Agent, episode: ToolSession) -> None:
    if isinstance(policy, Agent):
        await policy.take_turn(episode)
    else:
        chosen = policy(episode.result)
        await episode.step_async(_as_dict(await chosen if inspect.isawaitable(chosen) else chosen))


def _as_dict(action: Any) -> dict[str, Any]:
    if isinstance(action, BaseModel):
        return action.model_dump(mode="json", exclude_defaults=True)
    return dict(action)
