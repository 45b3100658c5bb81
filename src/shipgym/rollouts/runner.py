"""Plays many episodes against one or more servers, a few at a time."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import cycle, islice, takewhile

from shipgym.core.policies import Policy
from shipgym.core.registry import EnvironmentSpec
from shipgym.core.sessions import Session
from shipgym.errors import UsageError
from shipgym.rollouts.episode import Agent, Job, play
from shipgym.rollouts.log import EpisodeRecord
from shipgym.rollouts.sessions import remote_session

MAX_FAILURES_IN_A_ROW = 8


class Breaker:
    """Says when to stop a run that would only fill its log with failures."""

    def __init__(self) -> None:
        self.tripped = False
        self._in_a_row = 0

    def see(self, record: EpisodeRecord) -> None:
        self._in_a_row = self._in_a_row + 1 if record.error else 0
        self.tripped |= record.hopeless or self._in_a_row >= MAX_FAILURES_IN_A_ROW


async def run_jobs(
    spec: EnvironmentSpec,
    urls: Sequence[str],
    jobs: Sequence[Job],
    policy_for: Callable[[Job], Policy | Agent],
    concurrency: int = 4,
    on_record: Callable[[EpisodeRecord], None] = lambda record: None,
) -> list[EpisodeRecord]:
    """The records come back in the order of the jobs; `on_record` gets each as soon as it is finished.

    If the `Breaker` trips, the jobs that had not begun have none.
    """
    async with remote_session(spec, urls[0]) as session:
        await check_jobs(session, jobs, policy_for)
    breaker, alive = Breaker(), list(dict.fromkeys(urls))
    waiting = takewhile(lambda _: not breaker.tripped, enumerate(jobs))
    records: dict[int, EpisodeRecord] = {}

    async def work(url: str) -> None:
        async with remote_session(spec, url) as session:
            for index, job in waiting:
                records[index] = await play(session, job, policy_for(job))
                on_record(records[index])
                # A dead server fails faster than a live one plays, and would use up every episode.
                if session.lost and alive != [url]:
                    break
                breaker.see(records[index])
            else:
                return
        if url in alive and len(alive) > 1:
            alive.remove(url)
        await work(alive[0])

    try:
        async with asyncio.TaskGroup() as workers:
            for url in islice(cycle(urls), min(max(concurrency, len(urls)), len(jobs))):
                workers.create_task(work(url))
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [records[index] for index in sorted(records)]


async def check_jobs(session: Session, jobs: Sequence[Job], policy_for: Callable[[Job], object]) -> None:
    """A mistyped task, option or policy should stop the run, not fill its log with failures."""
    for job in {(job.task_name, job.policy): job for job in jobs}.values():
        try:
            await session.reset(seed=job.seed, task_name=job.task_name, **job.options)
        except (RuntimeError, ConnectionError) as error:
            raise UsageError(str(error)) from None
        policy_for(job)
