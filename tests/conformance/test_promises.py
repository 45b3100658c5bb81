import asyncio

import pytest

from shipgym.core.seeding import Draw
from shipgym.packaging.clients import stale_files
from shipgym.rollouts.audit import audit, audit_jobs
from shipgym.rollouts.sessions import client_class
from support import ROOT, play


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_audit_holds(spec):
    audits = audit(spec, spec.environment.settings_cls(), audit_jobs(spec, episodes=24))
    assert [found.task_name for found in audits] == list(spec.environment.tasks)
    assert [breach for found in audits for breach in found.broken] == []


def test_32_interleaved_sessions_equal_their_solo_runs(spec, server_url):
    tasks = spec.environment.tasks
    draws = [Draw(tasks[index % len(tasks)], index // 2) for index in range(32)]
    settings = spec.environment.settings_cls()

    async def session(draw, turn):
        act = spec.baselines.make("random", draw, settings)
        async with client_class(spec)(server_url(spec.name)) as client:
            seen = [(await client.reset(seed=draw.seed, task_name=draw.task_name)).observation]
            await turn.wait()
            while not seen[-1].done:
                seen.append((await client.step(act(seen[-1]))).observation)
            return [observation.model_dump() for observation in seen]

    async def together():
        turn = asyncio.Barrier(len(draws))
        return await asyncio.gather(*(session(draw, turn) for draw in draws))

    for draw, seen in zip(draws, asyncio.run(together()), strict=True):
        assert seen == [o.model_dump() for o in play(spec, draw.task_name, draw.seed, "random")]


def test_the_generated_client_is_up_to_date(spec):
    assert stale_files(spec, ROOT / "clients") == []
