"""Valid steps do not pass through OpenEnv's handler, so its own replies are the reference."""

import asyncio
import json
import os
import subprocess
import sys

import pytest
from openenv.core.env_server.http_server import create_fastapi_app
from starlette.testclient import TestClient

from shipgym.core.registry import load_spec
from shipgym.core.seeding import Draw
from shipgym.serving import steps
from shipgym.serving.app import create_app
from support import SPECS


def conversation(app, frames):
    with TestClient(app) as client, client.websocket_connect("/ws") as socket:
        return [socket.send_json(frame) or socket.receive_json() for frame in frames]


@pytest.mark.parametrize("view", ["full", "text"])
@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.name)
def test_every_reply_equals_that_of_openenvs_own_server(spec, view, monkeypatch):
    cls, task_name = spec.environment, spec.environment.default_task
    environment = cls()
    act = spec.baselines.make("random", Draw(task_name, 3), environment.settings)
    environment.reset(3, task_name=task_name)
    actions = [cls.action_cls.unreadable("Nothing.")]
    while not (seen := environment.step(actions[-1])).done:
        actions.append(cls.action_cls.model_validate(act(seen)).model_dump())
    played = [{"type": "step", "data": action} for action in actions]
    reset = {"type": "reset", "data": {"seed": 3, "task_name": task_name, "view": view}}
    frames = [played[0], reset, *played, played[0], {"type": "state"}, reset, played[0]]
    answered, write = [], steps.observation_frame
    monkeypatch.setattr(steps, "observation_frame", lambda seen: answered.append(seen) or write(seen))

    stock = create_fastapi_app(cls, cls.action_cls, cls.observation_cls)
    assert conversation(create_app(spec), frames) == conversation(stock, frames)
    assert len(answered) == len(played) + 1


def test_a_socket_cannot_step_the_episode_of_an_earlier_request():
    spec, sent = load_spec("log_triage"), []
    step = json.dumps({"type": "step", "data": {"action_type": "resolve"}})
    frames = [{"type": "connect"}, {"type": "receive", "text": step}, {"type": "disconnect", "code": 1000}]

    async def receive():
        frame = frames.pop(0)
        return frame | {"type": f"websocket.{frame['type']}"}

    async def send(message):
        sent.append(message.get("text", ""))

    async def in_one_context():
        await steps.reachable(spec.environment)().reset_async(seed=0)
        scope = {"type": "websocket", "path": "/ws", "headers": [], "query_string": b""}
        await create_app(spec)(scope, receive, send)

    asyncio.run(in_one_context())
    assert "call reset before step" in sent[1]


def test_a_server_loads_no_heavy_library_and_a_judge_can_still_be_made():
    program = """
import sys
from shipgym.serving.server import worker_app
worker_app()
print([name for name in ("gradio", "fastmcp", "openai", "numpy") if sys.modules.get(name)])
from openenv.core.llm_client import OpenAIClient
from openenv.core.rubrics import LLMJudge
print(type(LLMJudge("{action}", OpenAIClient("http://127.0.0.1", 1, "model"))).__name__)
"""
    ran = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {"SHIPGYM_ENVIRONMENT": "log_triage"},
        capture_output=True,
        text=True,
    )
    assert ran.stdout.split() == ["[]", "LLMJudge"], ran.stderr
