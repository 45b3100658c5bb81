"""Plays the oracle through the generated client."""

import asyncio
from contextlib import AsyncExitStack

from shipgym.rollouts.episode import Job, play
from shipgym.rollouts.sessions import RemoteSession, client_class


async def oracle_score(spec, client, seed=0):
    environment = spec.environment
    job = Job(spec.name, environment.version, "oracle", environment.default_task, seed)
    policy = spec.baselines.make("oracle", job.draw, environment.settings_cls())
    record = await play(RemoteSession(client), job, policy)
    assert record.error is None
    return record.score


def oracle_scores(spec, url, sessions=1):
    """Every session holds an episode before the first of them is played."""

    async def play_all():
        async with AsyncExitStack() as stack:
            clients = [await stack.enter_async_context(client_class(spec)(url)) for _ in range(sessions)]
            for client in clients:
                await client.reset()
            return await asyncio.gather(
                *(oracle_score(spec, *pair) for pair in zip(clients, range(sessions), strict=True))
            )

    return asyncio.run(play_all())
