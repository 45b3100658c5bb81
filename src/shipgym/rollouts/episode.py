"""Plays one episode and records it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from shipgym.core.policies import Policy
from shipgym.core.rewards import tidy
from shipgym.core.seeding import Draw
from shipgym.rollouts.log import EpisodeRecord, Sampling
from shipgym.rollouts.sessions import Session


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

    @property
    def key(self) -> str:
        return EpisodeRecord(**vars(self)).key

    @property
    def draw(self) -> Draw:
        return Draw(self.task_name, self.seed, self.options.get("split", "train"))


async def play(
    session: Session, job: Job, policy: Policy, watch: Callable[[Any], None] = lambda observation: None
) -> EpisodeRecord:
    """A failure of the policy or the environment gives a record with an `error`, never a low score."""
    record = EpisodeRecord(**vars(job))
    try:
        seen = await session.reset(seed=job.seed, task_name=job.task_name, **job.options)
        watch(seen)
        while not seen.done:
            chosen = policy(seen)
            action = _as_dict(await chosen if inspect.isawaitable(chosen) else chosen)
            seen = await session.step(action)
            watch(seen)
            record.actions.append(action)
            record.rewards.append(seen.reward)
            record.refused += seen.error is not None
            for name, value in seen.reward_parts.items():
                record.reward_parts[name] = tidy(record.reward_parts.get(name, 0.0) + value)
    except Exception as error:
        record.error = f"{type(error).__name__}: {error}"
    else:
        record.total, record.score = seen.cumulative_reward, seen.score
    record.tokens = getattr(policy, "tokens", None)
    return record


def _as_dict(action: Any) -> dict[str, Any]:
    if isinstance(action, BaseModel):
        return action.model_dump(mode="json", exclude_defaults=True)
    return dict(action)
