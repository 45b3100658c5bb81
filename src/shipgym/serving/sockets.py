"""ASGI middleware around OpenEnv's `/ws`."""

import asyncio
import json
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any

from openenv.core.env_server.types import WSErrorCode
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from shipgym.errors import UsageError
from shipgym.serving.messages import TOO_LARGE, read_object, without_input
from shipgym.serving.metrics import Metrics
from shipgym.serving.settings import MAX_MESSAGE_BYTES

GOING_AWAY = 1001
SLOW_SECONDS = 0.2
MAX_READ_AHEAD = 8


class SocketGuard:
    """Answers the frames that would end an OpenEnv session, releases idle and deserted ones, and counts."""

    def __init__(self, app: ASGIApp, idle_timeout: float, metrics: Metrics) -> None:
        self.app, self.idle_timeout, self.metrics = app, idle_timeout, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self.app(scope, receive, send)
        if scope["path"] != "/ws":
            # The socket at /mcp would take a session, and we offer no MCP tools.
            return await send({"type": "websocket.close"})
        with self.metrics.sessions.track_inprogress(), suppress(TimeoutError):
            async with asyncio.timeout(None) as session:
                socket = _GuardedSocket(
                    receive, send, self.metrics, end_session=partial(session.reschedule, 0)
                )
                watch = asyncio.create_task(socket.close_when_idle(self.idle_timeout))
                try:
                    await self.app(scope, socket.receive, socket.send)
                finally:
                    watch.cancel()
                    socket.stop_looking_ahead()
        return None


class _GuardedSocket:
    def __init__(
        self, receive: Receive, send: Send, metrics: Metrics, end_session: Callable[[], None]
    ) -> None:
        self._receive, self._send, self._metrics, self._end_session = receive, send, metrics, end_session
        self._closed = False
        self._waiting_since: float | None = None
        """Since when we have waited for the client, to send a frame or to take one."""
        self._step_began: float | None = None
        self._unread: deque[Message] = deque()
        self._looking_ahead: asyncio.TimerHandle | asyncio.Task[None] | None = None

    async def receive(self) -> Message:
        """The next message that OpenEnv has to handle."""
        self.stop_looking_ahead()
        while True:
            # Frames that have already arrived take no waiting, so other sessions would get no turn.
            await asyncio.sleep(0)
            self._waiting_since = monotonic()
            message = self._unread.popleft() if self._unread else await self._receive()
            self._waiting_since = None
            if message["type"] != "websocket.receive":
                return message
            try:
                frame = _read_frame(message.get("text"))
            except UsageError as error:
                await self._fail(message=str(error), code=WSErrorCode.INVALID_JSON.value)
            else:
                self._step_began = monotonic() if frame.get("type") == "step" else None
                self._looking_ahead = asyncio.get_running_loop().call_later(SLOW_SECONDS, self._look_ahead)
                return message

    async def send(self, message: Message) -> None:
        text = message.get("text", "")
        if text.startswith('{"type":"error"'):
            return await self._fail(**_reworded(text))
        if text and self._step_began is not None:
            self._metrics.steps.inc()
            self._metrics.step_seconds.observe(monotonic() - self._step_began)
        return await self._deliver(message)

    async def close_when_idle(self, seconds: float) -> None:
        """One sleeper for the session costs less than a timer for each frame."""
        while (idle := monotonic() - (self._waiting_since or monotonic())) < seconds:
            await asyncio.sleep(seconds - idle)
        reason = f"The session was idle for more than {seconds:g} s."
        with suppress(TimeoutError):  # A client that has stopped reading cannot even be told.
            async with asyncio.timeout(SLOW_SECONDS):
                await self._deliver({"type": "websocket.close", "code": GOING_AWAY, "reason": reason})
        self._end_session()

    def stop_looking_ahead(self) -> None:
        if self._looking_ahead:
            self._looking_ahead.cancel()

    def _look_ahead(self) -> None:
        """OpenEnv reads nothing while it works, and would finish a slow step for a client that has left."""

        async def until_it_leaves() -> None:
            while len(self._unread) < MAX_READ_AHEAD:
                self._unread.append(await self._receive())
                if self._unread[-1]["type"] == "websocket.disconnect":
                    self._closed = True
                    return self._end_session()
            return None

        self._looking_ahead = asyncio.create_task(until_it_leaves())

    async def _fail(self, **data: Any) -> None:
        self._metrics.errors.labels(data["code"]).inc()
        await self._deliver({"type": "websocket.send", "text": json.dumps({"type": "error", "data": data})})

    async def _deliver(self, message: Message) -> None:
        if self._closed:
            return
        self._closed, self._waiting_since = message["type"] == "websocket.close", monotonic()
        try:
            await self._send(message)
        except OSError:
            # The client left mid-step. The next receive reports that, and the session is released.
            self._closed = True


def _read_frame(text: str | None) -> dict[str, Any]:
    if text is None:
        raise UsageError("Binary frames are not accepted: send JSON as text.")
    if len(text) > MAX_MESSAGE_BYTES:
        raise UsageError(TOO_LARGE)
    return read_object(text)


def _reworded(frame: str) -> dict[str, Any]:
    """OpenEnv's own client shows only an error's message, so the bad fields are named there too."""
    data: dict[str, Any] = json.loads(frame)["data"]
    if "errors" in data:
        data["errors"] = without_input(data["errors"])
        fields = [f"{'.'.join(map(str, error['loc']))}: {error['msg']}" for error in data["errors"]]
        data["message"] = f"Invalid message. {'; '.join(fields[:5])}"
    elif data["code"] == WSErrorCode.EXECUTION_ERROR.value:
        # OpenEnv sends only an exception's text, but does so while handling it, so its type is at hand.
        data["fault"] = not isinstance(sys.exception(), UsageError)
    return data
