"""Things that go wrong around a server. A bystander's episode must come out as it does alone."""

import asyncio
import json
import os
import resource
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil
import pytest

from code_review.spec import SPEC
from code_review_env import CodeReviewEnv
from shipgym.core.seeding import Draw
from shipgym.rollouts.log import read_log
from support import eventually, exchange, play, serving, socket_to

RESET = {"type": "reset", "data": {"seed": 1}}
RUNAWAY = {"type": "step", "data": {"action_type": "execute", "code": "while True: pass"}}
LONG_MODULE = "".join(f"def f{n}(x):\n    return x + {n}\n" for n in range(1900))


@pytest.fixture(scope="module")
def server():
    with serving("code_review") as (process, url):
        assert httpx.get(f"{url}/health", timeout=60).is_success
        yield psutil.Process(process.pid), url


@contextmanager
def bystander(url):
    """Starts an episode before the fault, and finishes it after."""
    act = SPEC.baselines.make("oracle", Draw("medium", 2), SPEC.environment().settings)
    with CodeReviewEnv(url) as env:
        seen = [env.reset(seed=2, task_name="medium").observation]
        seen.append(env.step(act(seen[-1])).observation)
        yield
        while not seen[-1].done:
            seen.append(env.step(act(seen[-1])).observation)
    assert [(o.text, o.reward) for o in seen] == [(o.text, o.reward) for o in play(SPEC, "medium", 2)]


def busy_workers(process):
    """The forks of the server's own children that have been at work for a while."""
    found = []
    for warm in process.children():
        for worker in warm.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                found += [worker] * (sum(worker.cpu_times()[:2]) > 0.03)
    return found


def test_clients_that_vanish_mid_step_are_released(server):
    _, url = server
    with bystander(url):
        with socket_to(url) as socket:
            exchange(socket, RESET)
            socket.send(json.dumps(RUNAWAY))
            socket.socket.shutdown(2)
        eventually(lambda: "shipgym_sessions 1.0" in httpx.get(f"{url}/metrics").text)


@pytest.mark.parametrize(
    "step", [RUNAWAY, {"type": "step", "data": {"action_type": "run_linter"}}], ids=["run", "lint"]
)
def test_a_killed_worker_gives_an_error_and_is_replaced(server, step):
    process, url = server
    with bystander(url), socket_to(url) as socket:
        exchange(socket, RESET)
        exchange(socket, {"type": "step", "data": {"action_type": "fix", "fix_code": LONG_MODULE}})
        eventually(lambda: not busy_workers(process))
        socket.send(json.dumps(step))
        eventually(lambda: busy_workers(process), 120)
        for worker in busy_workers(process):
            worker.kill()
        assert json.loads(socket.recv(60))["type"] == "error"
        assert exchange(socket, step)["data"]["observation"]["step"] == 2


def test_sigterm_during_steps_leaves_no_orphan():
    with serving("code_review") as (process, url), socket_to(url) as socket:
        exchange(socket, RESET)
        exchange(socket, {"type": "step", "data": {"action_type": "run_linter"}})
        eventually(lambda: not busy_workers(psutil.Process(process.pid)))
        socket.send(json.dumps(RUNAWAY))
        eventually(lambda: busy_workers(psutil.Process(process.pid)))
        family = psutil.Process(process.pid).children(recursive=True)
        process.terminate()
        process.wait(60)

    def alive(child):
        with suppress(psutil.NoSuchProcess):
            return child.status() != psutil.STATUS_ZOMBIE

    assert len(family) >= 3
    eventually(lambda: not any(map(alive, family)))


def test_rewards_are_the_same_with_every_core_saturated():
    def episodes():
        return [[o.reward for o in play(SPEC, task, 1)] for task in SPEC.environment.tasks]

    quiet = episodes()
    spin = "import time\nwhile time.process_time() < 60: pass"
    with ExitStack() as stack:
        for _ in range(2 * os.cpu_count()):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", spin])).kill)
        assert episodes() == quiet


def test_a_full_disk_stops_the_run_and_leaves_a_readable_log(server_url, tmp_path):
    log = tmp_path / "log.jsonl"
    result = subprocess.run(
        [
            sys.executable,
            "-B",
            "-m",
            "shipgym",
            "run",
            "log_triage",
            "--url",
            server_url("log_triage"),
            "--out",
            log,
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and f"{log}: File too large" in result.stderr.splitlines()[-1]
    assert log.read_text().endswith("\n") and 0 < len(list(read_log(log))) < 30


@pytest.mark.slow
def test_a_client_that_blocks_its_loop_for_a_minute_keeps_its_episode(server):
    async def episode():
        async with CodeReviewEnv(server[1]) as env:
            await env.reset(seed=0)
            time.sleep(60)
            await asyncio.sleep(0.5)
            return await env.step({"action_type": "inspect"})

    with bystander(server[1]):
        assert asyncio.run(episode()).observation.step == 1
