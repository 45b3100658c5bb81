"""A verifiers taskset that plays on a Shipgym server.

verifiers and OpenEnv need different releases of the MCP SDK. So this imports no OpenEnv and has no
`ToolSession`: it passes each reply to the server, which reads the action in it.
"""

from importlib.util import find_spec

from shipgym.extras import MissingExtra

if not find_spec("verifiers"):
    raise MissingExtra(
        "The verifiers bridge needs an environment of its own: "
        "pip install 'verifiers>=0.4,<0.5', and then Shipgym with --no-deps."
    )

from collections.abc import Iterator
from typing import Any

import aiohttp
import verifiers.v1 as vf

from shipgym.core.wire import REPLY
from shipgym.errors import EnvironmentFault
from shipgym.serving.credentials import request_headers, usual_token

ANSWER_SECONDS = 300
LONGEST_REPLY = 80_000
"""Of a longer one the end is sent, so that its frame stays under the server's limit however it is escaped."""


class ShipgymConfig(vf.TasksetConfig):
    url: str = "http://127.0.0.1:8000"
    """A server of any Shipgym environment. Its token is read from SHIPGYM_TOKEN."""
    task_name: str | None = None
    level: int | None = None
    split: str = "train"
    seed: int = 0
    """The first; the others follow it."""
    episodes: int = 1000
    options: dict[str, Any] | None = None
    """Further reset options."""


class ShipgymData(vf.TaskData):
    url: str
    reset: dict[str, Any]


class ShipgymTask(vf.Task[ShipgymData]):
    pass


class ShipgymTaskset(vf.Taskset[ShipgymTask, ShipgymConfig]):
    def load(self) -> Iterator[ShipgymTask]:
        config = self.config
        named = config.model_dump(include={"task_name", "level", "split"}, exclude_none=True)
        for seed in range(config.seed, config.seed + config.episodes):
            reset = {"view": "text"} | (config.options or {}) | named | {"seed": seed}
            yield ShipgymTask(ShipgymData(name=f"seed {seed}", url=config.url, reset=reset), config.task)


class ShipgymEnvConfig(vf.EnvConfig):
    # A plain chat on this machine. verifiers' default is a shell in a hosted sandbox.
    player: vf.AgentConfig = vf.AgentConfig(harness={"id": "null"}, runtime=vf.SubprocessConfig())


class ShipgymEnv(vf.Env[ShipgymEnvConfig]):
    async def run(self, task: ShipgymTask, agents: Any) -> None:
        """An outage raises, so verifiers counts an error and no reward."""
        url = task.data.url.rstrip("/")
        async with aiohttp.ClientSession(headers=request_headers(url, usual_token())) as http:
            async with http.get(f"{url}/catalogue", raise_for_status=True) as listed:
                verb = (await listed.json())["tasks"][0]["verbs"][0]  # Any will carry a reply.
            async with http.ws_connect(f"{url}/ws") as socket, agents.player.interaction(task) as chat:
                seen = await _ask(socket, "reset", task.data.reset)
                while not seen["done"] and not (turn := await chat.turn(seen["text"])).terminated:
                    reply = {REPLY: turn.last_reply[-LONGEST_REPLY:]}
                    seen = await _ask(socket, "step", {"action_type": verb, "metadata": reply})
                while not seen["done"]:  # One of verifiers' limits has stopped the model.
                    seen = await _ask(socket, "step", {"action_type": verb, "metadata": {REPLY: ""}})
        if chat.trace.ok:
            chat.trace.record_reward("score", seen["score"])
            chat.trace.record_metrics(
                {"return": seen["cumulative_reward"], "truncated": float(seen["truncated"])}
            )
            chat.trace.info.update(tags=seen["tags"], debrief=seen["debrief"])


async def _ask(socket: Any, kind: str, data: dict[str, Any]) -> dict[str, Any]:
    await socket.send_json({"type": kind, "data": data})
    frame = await socket.receive(ANSWER_SECONDS)
    if frame.type is not aiohttp.WSMsgType.TEXT:
        raise EnvironmentFault(f"The server closed the episode's connection. {frame.extra or ''}")
    answer = frame.json()
    if answer["type"] == "error":
        raise EnvironmentFault(answer["data"]["message"])
    return {**answer["data"]["observation"], "done": answer["data"]["done"]}
