"""Trains the small learner through the generated client, and tests it on problems that it never saw."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from statistics import fmean

from shipgym.core.registry import EnvironmentSpec
from shipgym.core.rewards import tidy
from shipgym.errors import EnvironmentFault, UsageError
from shipgym.rollouts.episode import Job, play
from shipgym.rollouts.log import EpisodeRecord
from shipgym.rollouts.runner import run_jobs
from shipgym.rollouts.sessions import remote_session, served_listing
from shipgym.training.learner import GroupGradient, LinearPolicy, Rollout

GROUP_SIZE = 6
POLICY_NAME = "learner"


@dataclass(frozen=True)
class Training:
    task_name: str
    episodes: int
    before: float
    """The mean score on the test split with zero weights."""
    after: float
    weights: dict[str, float]


async def train(
    spec: EnvironmentSpec,
    url: str,
    task_name: str,
    episodes: int,
    seed: int = 0,
    test_episodes: int = 50,
    on_record: Callable[[EpisodeRecord], None] = lambda record: None,
) -> Training:
    if spec.choices is None:
        raise UsageError(f"{spec.name} lists no candidate actions, so the small learner cannot play it.")
    policy = LinearPolicy(spec.choices)
    listed = served_listing(spec, spec.environment.settings_cls(), [url], [task_name])

    async def test() -> float:
        jobs = [
            Job.of(listed, POLICY_NAME, task_name, n, options={"split": "test"}) for n in range(test_episodes)
        ]
        records = await run_jobs(spec, [url], jobs, lambda job: Rollout(policy, job.draw.rng("learner")))
        return tidy(fmean(record.score or 0 for record in _all_finished(records)))

    before = await test()
    optimiser = GroupGradient(policy)
    async with AsyncExitStack() as stack:
        sessions = [await stack.enter_async_context(remote_session(spec, url)) for _ in range(GROUP_SIZE)]
        for group, played in enumerate(range(0, episodes, GROUP_SIZE)):
            job = Job.of(listed, POLICY_NAME, task_name, seed + group)
            size = min(GROUP_SIZE, episodes - played)
            rollouts = [Rollout(policy, job.draw.rng(f"learner {member}")) for member in range(size)]
            records = await asyncio.gather(*map(play, sessions, [job] * size, rollouts))
            for record in records:
                on_record(record)
            # Among episodes that all score alike, only the shaping differs, and it would teach haste.
            if len({record.score for record in _all_finished(records)}) > 1:
                optimiser.update(rollouts, [record.total or 0 for record in records])
    return Training(task_name, episodes, before, await test(), policy.named_weights)


def _all_finished(records: Sequence[EpisodeRecord]) -> Sequence[EpisodeRecord]:
    for record in records:
        if record.error is not None:
            raise EnvironmentFault(f"An episode failed, so training stopped. {record.error}")
    return records
