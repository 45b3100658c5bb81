"""Plays many episodes against a server, a few at a time."""

import asyncio
from collections.abc import Callable, Sequence

from shipgym.core.policies import Policy
from shipgym.core.registry import EnvironmentSpec
from shipgym.errors import UsageError
from shipgym.rollouts.episode import Job, play
from shipgym.rollouts.log import EpisodeRecord
from shipgym.rollouts.sessions import remote_session


async def run_jobs(
    spec: EnvironmentSpec,
    url: str,
    jobs: Sequence[Job],
    policy_for: Callable[[Job], Policy],
    concurrency: int = 4,
    on_record: Callable[[EpisodeRecord], None] = lambda record: None,
) -> list[EpisodeRecord]:
    """The records come back in the order of the jobs; `on_record` gets each as soon as it is finished."""
    await _check_jobs(spec, url, jobs, policy_for)
    waiting = iter(enumerate(jobs))
    records: dict[int, EpisodeRecord] = {}

    async def work() -> None:
        async with remote_session(spec, url) as session:
            for index, job in waiting:
                records[index] = await play(session, job, policy_for(job))
                on_record(records[index])

    try:
        async with asyncio.TaskGroup() as workers:
            for _ in range(min(concurrency, len(jobs))):
                workers.create_task(work())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [records[index] for index in range(len(jobs))]


async def _check_jobs(
    spec: EnvironmentSpec, url: str, jobs: Sequence[Job], policy_for: Callable[[Job], Policy]
) -> None:
    """A mistyped task, option or policy should stop the run, not fill its log with failures."""
    async with remote_session(spec, url) as session:
        for job in {(job.task_name, job.policy): job for job in jobs}.values():
            try:
                await session.reset(seed=job.seed, task_name=job.task_name, **job.options)
            except (RuntimeError, ConnectionError) as error:
                raise UsageError(str(error)) from None
            policy_for(job)
