"""Plays episodes on a Ray cluster. Each worker runs the environment in its own process."""

import asyncio
import platform
from collections.abc import Callable, Sequence
from dataclasses import replace

from shipgym.core.ray_cluster import ray_cluster
from shipgym.core.sessions import Session
from shipgym.rollouts.episode import Job, play
from shipgym.rollouts.log import EpisodeRecord
from shipgym.rollouts.players import Player
from shipgym.rollouts.runner import Breaker


def run_on_ray(
    address: str, player: Player, jobs: Sequence[Job], batch: int, on_record: Callable[[EpisodeRecord], None]
) -> None:
    """A Ray task plays `batch` episodes at once. If its worker is lost, Ray runs it once more."""
    with ray_cluster(address) as ray:
        task = ray.remote(max_retries=1, scheduling_strategy="SPREAD")(play_batch)
        shared = ray.put(player)
        batches = (jobs[at : at + batch] for at in range(0, len(jobs), batch))
        running = {task.remote(shared, some): some for some in batches}
        breaker = Breaker()
        while running and not breaker.tripped:
            [finished], _ = ray.wait(list(running))
            some = running.pop(finished)
            try:
                records = ray.get(finished)
            except ray.exceptions.RayError as error:
                cause = f"{type(error).__name__}: {str(error).strip().splitlines()[-1]}"
                records = [EpisodeRecord(**vars(job), error=cause) for job in some]
            for record in records:
                on_record(record)
                breaker.see(record)


def play_batch(player: Player, jobs: Sequence[Job]) -> list[EpisodeRecord]:
    jobs = [replace(job, python=platform.python_version()) for job in jobs]

    async def together() -> list[EpisodeRecord]:
        async with player.policies() as policy_for:
            sessions = [Session(player.spec.environment(player.settings)) for _ in jobs]
            return await asyncio.gather(*map(play, sessions, jobs, map(policy_for, jobs)))

    return asyncio.run(together())
