"""One session must not harm another. These count who is answered first, and time nothing."""

import json
import socket as sockets
from contextlib import ExitStack, suppress

import httpx
import psutil

from code_review.tools import linter
from shipgym import ToolSession, make
from support import eventually, exchange, serving, socket_to

RESET = {"type": "reset", "data": {"seed": 1}}
LINT = {"type": "step", "data": {"action_type": "run_linter"}}
SLOW_FIX = {"type": "step", "data": {"action_type": "fix", "fix_code": "x=[" + "1," * 49000 + "]"}}


def metric(url, name):
    [line] = (
        line
        for line in httpx.get(f"{url}/metrics", timeout=60).text.splitlines()
        if line.startswith(f"{name} ")
    )
    return float(line.split()[1])


def test_slow_lints_let_a_quick_one_pass_and_end_when_their_clients_leave():
    with serving("code_review") as (process, url), socket_to(url) as bystander, ExitStack() as stack:
        exchange(bystander, RESET)
        exchange(bystander, LINT)
        hogs = [stack.enter_context(socket_to(url)) for _ in range(16)]
        for hog in hogs:
            exchange(hog, RESET)
            exchange(hog, SLOW_FIX)
        for hog in hogs:
            hog.send(json.dumps(LINT))
        eventually(lambda: len(psutil.Process(process.pid).children(recursive=True)) > 4)
        assert exchange(bystander, LINT)["data"]["observation"]["step"] == 2
        answered = metric(url, "shipgym_steps_total")
        assert answered == 2 + len(hogs)
        stack.close()
        eventually(lambda: metric(url, "shipgym_sessions") == 1)
        eventually(lambda: not any(warm.children() for warm in psutil.Process(process.pid).children()))
        assert metric(url, "shipgym_steps_total") == answered
        assert exchange(bystander, LINT)["type"] == "observation"


def test_a_lint_that_had_to_wait_its_turn_gives_its_real_findings(monkeypatch):
    monkeypatch.setattr(linter, "QUICK_CPU_SECONDS", 0.001)
    hurried, patient = ToolSession("code_review"), make("code_review")
    hurried.reset(seed=1)
    patient.reset(seed=1)
    assert hurried.call("run_linter") == patient.step(LINT["data"]).text


def test_a_flood_of_frames_takes_turns_with_other_sessions(server_url):
    url, flood = server_url("project_manager"), 600
    hard = json.dumps({"type": "reset", "data": {"task_name": "project_hard", "view": "text"}})
    with socket_to(url, max_queue=None) as flooder, socket_to(url) as bystander:
        exchange(bystander, RESET)
        for _ in range(flood):
            flooder.send(hard)
        flooder.recv(60)
        for _ in range(10):
            exchange(bystander, {"type": "state"})
        answered = 0
        with suppress(TimeoutError):
            while flooder.recv(0):
                answered += 1
    assert answered < flood / 2


def test_a_client_that_stops_reading_loses_its_slot():
    hard = json.dumps({"type": "reset", "data": {"task_name": "project_hard"}})
    with (
        serving("project_manager", "--idle-timeout", 1) as (_, url),
        socket_to(url, max_queue=1, close_timeout=0) as deaf,
    ):
        deaf.socket.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
        deaf.send(hard)
        for _ in range(1500):
            deaf.send('{"type": "state"}')
        eventually(lambda: metric(url, "shipgym_sessions") == 0)
        deaf.socket.shutdown(sockets.SHUT_RDWR)
