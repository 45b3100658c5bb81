"""Servers on loopback, and a light load generator, for the benchmarks."""

import asyncio
import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection

import psutil
import uvloop
from websockets.asyncio.client import connect

from shipgym.core.registry import load_spec
from shipgym.core.seeding import Draw

START_SECONDS = 120


@dataclass
class Server:
    process: psutil.Process
    port: int
    start_seconds: float

    @property
    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    @property
    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.family)

    @property
    def megabytes(self) -> float:
        return self.process.memory_info().rss / 2**20


@contextmanager
def started(*command: object) -> Iterator[Server]:
    """Runs `python COMMAND --port N` until its /health answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, *map(str, command), "--port", str(port)], **quiet) as process:
        try:
            while not _healthy(port):
                if process.poll() is not None or time.perf_counter() - began > START_SECONDS:
                    raise RuntimeError(f"{command} did not start")
                time.sleep(0.02)
            yield Server(psutil.Process(process.pid), port, time.perf_counter() - began)
        finally:
            process.terminate()


def ours(name: str, *flags: object):
    return started("-m", "shipgym", "serve", name, *flags)


def _healthy(port: int) -> bool:
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", port, timeout=START_SECONDS)) as connection:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False


@dataclass
class Script:
    """An episode's frames, and the text and reward that each gave when it was played alone."""

    frames: list[str]
    solo: list[tuple[str, float]]


def script(name: str, task_name: str, seed: int, view: str = "full") -> Script:
    spec, options = load_spec(name), {"seed": seed, "task_name": task_name, "view": view}
    environment = spec.environment()
    act = spec.baselines.make("oracle", Draw(task_name, seed), environment.settings)
    seen, frames = [environment.reset(**options)], [{"type": "reset", "data": options}]
    while not seen[-1].done:
        action = act(seen[-1])
        seen.append(environment.step(action))
        frames.append({"type": "step", "data": action.model_dump(exclude_defaults=True)})
    return Script([json.dumps(frame) for frame in frames], [(o.text, o.reward) for o in seen])


def drive(
    server: Server, scripts: Sequence[Script], rounds: int = 1, check: bool = False, in_full_swing=None
):
    """One session for each script, all open at once. Returns each step's seconds."""
    seconds: list[float] = []

    async def session(script: Script, together: asyncio.Barrier) -> None:
        url = f"ws://127.0.0.1:{server.port}/ws"
        async with connect(url, proxy=None, open_timeout=START_SECONDS, ping_timeout=None) as link:
            for round_ in range(rounds):
                for at, frame in enumerate(script.frames):
                    if (round_, at) == (0, 1) and await together.wait() == 0 and in_full_swing:
                        in_full_swing()
                    sent = time.perf_counter()
                    await link.send(frame)
                    reply = await link.recv()
                    if at:
                        seconds.append(time.perf_counter() - sent)
                    assert reply.startswith('{"type":"observation"'), reply
                    if check:
                        data = json.loads(reply)["data"]
                        assert (data["observation"]["text"], data["reward"]) == script.solo[at]

    async def everyone() -> None:
        together = asyncio.Barrier(len(scripts))
        await asyncio.gather(*(session(script, together) for script in scripts))

    uvloop.run(everyone())
    return seconds
