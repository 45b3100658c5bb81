import asyncio
import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.types import LATEST_PROTOCOL_VERSION

from bridges.cases import as_call
from shipgym.rollouts.log import read_log
from support import invoke, serving

CRASH = ["log_triage", "--task", "single_crash", "--seed", 0]


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.jsonl"


def records(log):
    return [record for _, record in read_log(log)]


def command(log, *arguments):
    return [sys.executable, "-m", "shipgym", "mcp", *map(str, arguments), "--out", str(log)]


@asynccontextmanager
async def connected(log, *arguments):
    program, *rest = command(log, *arguments)
    server = StdioServerParameters(command=program, args=rest, env=dict(os.environ))
    async with stdio_client(server, sys.__stderr__) as streams, ClientSession(*streams) as session:
        await session.initialize()
        yield session


@pytest.mark.slow
def test_an_episode_is_logged_as_in_a_run(logged, log):
    options = [word for name, value in logged.options.items() for word in ("--option", f"{name}={value}")]

    async def play():
        problem = ["--task", logged.task_name, "--seed", logged.seed, "--policy", logged.policy, *options]
        async with connected(log, logged.env, *problem) as session:
            await session.call_tool("start_episode")
            return [await session.call_tool(*as_call(action)) for action in logged.actions]

    assert asyncio.run(play())[-1].content[0].text.endswith(f"Score: {logged.score:.2f}")
    [record] = records(log)
    assert (record.key, record.rewards, record.score) == (logged.key, logged.rewards, logged.score)


def test_no_seed_can_be_tried_twice(log):
    async def first_visit():
        async with connected(log, *CRASH, "--episodes", 3) as session:
            start, *verbs = (await session.list_tools()).tools
            assert start.inputSchema["properties"] == {} and "escalate" in [verb.name for verb in verbs]
            assert (await session.call_tool("ignore")).isError
            briefing = await session.call_tool("start_episode")
            refused = await session.call_tool("escalate", {"value": "nobody"})
            assert refused.content[0].text.startswith("Refused")
            assert await session.call_tool("start_episode", {"seed": 1}) == briefing
            await session.call_tool("ignore")
            await session.call_tool("start_episode")

    async def second_visit():
        async with connected(log, *CRASH, "--episodes", 3) as session:
            await session.call_tool("start_episode")
            await session.call_tool("ignore")
            return await session.call_tool("start_episode")

    asyncio.run(first_visit())
    assert "Every episode has been played" in asyncio.run(second_visit()).content[0].text
    assert [(r.seed, len(r.actions), r.truncated) for r in records(log)] == [
        (0, 2, False),
        (1, 8, True),
        (2, 1, False),
    ]
    assert invoke("replay", log).exit_code == 0


def test_a_signal_settles_the_episode_in_play(log):
    hello = {
        "protocolVersion": LATEST_PROTOCOL_VERSION,
        "capabilities": {},
        "clientInfo": {"name": "", "version": ""},
    }
    with subprocess.Popen(
        command(log, *CRASH), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:
        for method, params in (("initialize", hello), ("tools/call", {"name": "start_episode"})):
            print(
                json.dumps({"jsonrpc": "2.0", "id": method, "method": method, "params": params}),
                file=server.stdin,
                flush=True,
            )
            assert "result" in json.loads(server.stdout.readline())
        server.terminate()
        server.wait(60)
    assert [(record.seed, record.truncated) for record in records(log)] == [(0, True)]


def test_an_outage_is_an_error_and_no_score(log):
    async def play(process, url):
        async with connected(log, *CRASH, "--url", url) as session:
            await session.call_tool("start_episode")
            process.kill()
            process.wait()
            return await session.call_tool("ignore")

    with serving("log_triage") as served:
        assert asyncio.run(play(*served)).isError
    [record] = records(log)
    assert record.score is None and "EnvironmentFault" in record.error


def test_a_bad_option_stops_the_command(log):
    assert "no level 4" in str(invoke("mcp", *CRASH, "--option", "level=4", "--out", log).exception)
