"""What `run` and `calibrate` share: the flags of a policy, and playing what a log does not yet hold."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from shipgym.cli.recording import recording
from shipgym.core.sessions import Session
from shipgym.errors import EnvironmentFault, UsageError
from shipgym.rollouts.cluster import run_on_ray
from shipgym.rollouts.episode import Job
from shipgym.rollouts.log import EpisodeRecord, LogWriter, Sampling, read_log
from shipgym.rollouts.players import MODEL_PREFIX, Player
from shipgym.rollouts.resume import already_played, still_to_play
from shipgym.rollouts.runner import check_jobs, run_jobs
from shipgym.rollouts.sessions import remote_session, served_listing
from shipgym.serving.local import local_server
from shipgym.terminal import remarks

T = TypeVar("T")


@dataclass
class Playing:
    player: Player
    sampling: Sampling
    urls: list[str]
    concurrency: int
    out: Path | None
    ray: str | None = None
    _writer: LogWriter | None = None

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Holds the log, and a server of its own if it was given none."""
        with ExitStack() as stack:
            self._writer = stack.enter_context(LogWriter(self.out)) if self.out else None
            self._earlier = (
                [record for _, record in read_log(self.out)] if self.out and self.out.is_file() else []
            )
            if not self.urls and not self.ray:
                self.urls = [stack.enter_context(local_server(self.player.spec.name, self.player.settings))]
            yield

    def jobs(
        self, task_names: Sequence[str], seeds: range, samples: int, options: dict[str, Any]
    ) -> list[Job]:
        name = self.player.name
        if options.get("view") == "text" and ":" not in name and name != "oracle":
            raise UsageError(f"The {name} policy reads the typed fields, which view=text leaves empty.")
        listed = served_listing(self.player.spec, self.player.settings, self.urls, task_names)
        sampling = self.sampling if name.startswith(MODEL_PREFIX) else None
        return [
            Job.of(listed, name, task_name, seed, options=options, sampling=sampling, sample=sample or None)
            for task_name in task_names
            for seed in seeds
            for sample in range(samples)
        ]

    def check(self, jobs: Sequence[Job]) -> None:
        """Raises if a task cannot start, or the policy is unknown. It needs no server of its own."""

        async def checked(session: Session) -> None:
            async with self.player.policies() as policy_for:
                await check_jobs(session, jobs, policy_for)

        self.in_a_session(checked)

    def play(self, jobs: Sequence[Job], description: str) -> list[EpisodeRecord]:
        """A record for each job, unless failures stopped the run."""
        logged = self.in_a_session(partial(already_played, jobs, self._earlier))
        waiting = still_to_play(jobs, logged, self._earlier)
        if logged:
            remarks.print(f"{len(logged)} of these {len(jobs)} episodes are already in {self.out}.")
        with recording(description, len(waiting), self._writer) as log:

            def keep(record: EpisodeRecord) -> None:
                log(record)
                logged[record.key] = record

            if self.ray:
                self.check(waiting)
                run_on_ray(self.ray, self.player, waiting, self.concurrency, keep)
            else:
                asyncio.run(self._play_here(waiting, keep))
        return [logged[job.key] for job in jobs if job.key in logged]

    def in_a_session(self, work: Callable[[Session], Awaitable[T]]) -> T:
        async def opened() -> T:
            spec, local = self.player.spec, nullcontext(self._local_session())
            async with remote_session(spec, self.urls[0]) if self.urls else local as session:
                return await work(session)

        return asyncio.run(opened())

    def raise_any_failure(self, jobs: Sequence[Job], records: Sequence[EpisodeRecord]) -> None:
        if failures := [record.error for record in records if record.error]:
            unplayed = f", so {len(jobs) - len(records)} more were not played" * (len(records) < len(jobs))
            resume = " Run this again to resume." * bool(self.out)
            counted = f"{len(failures)} of {len(records)} episodes failed{unplayed}."
            raise EnvironmentFault(f"{counted}{resume} The first: {failures[0]}")

    async def _play_here(self, jobs: Sequence[Job], keep: Callable[[EpisodeRecord], None]) -> None:
        async with self.player.policies() as policy_for:
            await run_jobs(self.player.spec, self.urls, jobs, policy_for, self.concurrency, keep)

    def _local_session(self) -> Session:
        return Session(self.player.spec.environment(self.player.settings))
