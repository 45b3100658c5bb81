"""Helpers that several test files share."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from typer.testing import CliRunner
from websockets.sync.client import connect

from shipgym.cli.main import app
from shipgym.core.registry import environment_names, load_spec
from shipgym.core.seeding import Draw

ROOT = Path(__file__).parent.parent
SPECS = [load_spec(name) for name in environment_names()]


def play(spec, task_name, seed, policy="oracle", environment=None, **options):
    """Every observation of one in-process episode."""
    environment = environment or spec.environment()
    draw = Draw(task_name, seed, options.get("split", "train"))
    act = spec.policy(policy, draw, environment.settings, options)
    seen = [environment.reset(seed=seed, task_name=task_name, **options)]
    while not seen[-1].done:
        seen.append(environment.step(act(seen[-1])))
    return seen


def some_rungs(task):
    """Levels differ only in a table, so a third of a long one is played in full."""
    return task.rungs[:: 3 if len(task.rungs) > 4 else 1]


def shipgym(*arguments, cwd=None, **variables):
    command = [sys.executable, "-m", "shipgym", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=os.environ | variables)


@contextmanager
def serving(*arguments, **variables):
    """`shipgym serve` on a free port. Yields the process and its URL."""
    command = [sys.executable, "-m", "shipgym", "serve", *map(str, arguments), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | variables) as process:
        try:
            yield process, process.stderr.readline().split()[-1]
        finally:
            process.terminate()


def socket_to(url, path="/ws", **options):
    return connect(url.replace("http", "ws", 1) + path, proxy=None, open_timeout=60, **options)


def exchange(socket, message):
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return json.loads(socket.recv(timeout=60))


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def invoke(*arguments):
    """A command in this process, which saves the seconds that importing OpenEnv takes."""
    return CliRunner().invoke(app, list(map(str, arguments)))


def blocks(page, language):
    """A docs page's snippets."""
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
