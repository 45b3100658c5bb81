"""ASGI middleware that closes the gaps in OpenEnv's routes."""

import asyncio
import json
from time import perf_counter
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from shipgym.errors import UsageError
from shipgym.serving.messages import TOO_LARGE, read_object, without_input
from shipgym.serving.metrics import Metrics
from shipgym.serving.settings import MAX_MESSAGE_BYTES

GOING_AWAY = 1001
USE_THE_SOCKET = "HTTP requests hold no episode. Connect to /ws, as the generated client does."


class SocketGuard:
    """Answers the frames that would end an OpenEnv session, releases idle sessions, and counts."""

    def __init__(self, app: ASGIApp, idle_timeout: float, metrics: Metrics) -> None:
        self.app, self.idle_timeout, self.metrics = app, idle_timeout, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self.app(scope, receive, send)
        if scope["path"] != "/ws":
            # The socket at /mcp would take a session, and we offer no MCP tools.
            return await send({"type": "websocket.close"})
        socket = _GuardedSocket(receive, send, self.idle_timeout, self.metrics)
        with self.metrics.sessions.track_inprogress():
            return await self.app(scope, socket.receive, socket.send)


class _GuardedSocket:
    def __init__(self, receive: Receive, send: Send, idle_timeout: float, metrics: Metrics) -> None:
        self._receive, self._send, self._idle_timeout, self._metrics = receive, send, idle_timeout, metrics
        self._closed = False
        self._step_began: float | None = None

    async def receive(self) -> Message:
        while True:
            try:
                async with asyncio.timeout(self._idle_timeout):
                    message = await self._receive()
            except TimeoutError:
                reason = f"The session was idle for more than {self._idle_timeout:g} s."
                await self.send({"type": "websocket.close", "code": GOING_AWAY, "reason": reason})
                return {"type": "websocket.disconnect", "code": GOING_AWAY}
            if message["type"] != "websocket.receive":
                return message
            try:
                is_step = _read_frame(message.get("text")).get("type") == "step"
            except UsageError as error:
                await self._deliver(self._error(message=str(error), code="INVALID_JSON"))
            else:
                self._step_began = perf_counter() if is_step else None
                return message

    async def send(self, message: Message) -> None:
        if message.get("text", "").startswith('{"type":"error"'):
            message = self._error(**_reworded(message["text"]))
        elif self._step_began is not None:
            self._metrics.steps.inc()
            self._metrics.step_seconds.observe(perf_counter() - self._step_began)
        self._step_began = None
        await self._deliver(message)

    def _error(self, **data: Any) -> Message:
        self._metrics.errors.labels(data["code"]).inc()
        return {"type": "websocket.send", "text": json.dumps({"type": "error", "data": data})}

    async def _deliver(self, message: Message) -> None:
        if self._closed:
            return
        self._closed = message["type"] == "websocket.close"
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
    return data


class RequestGuard:
    """Bounds and checks JSON bodies, and turns away the HTTP calls that cannot work."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            return await self.app(scope, receive, send)
        body = b""
        try:
            async for chunk in Request(scope, receive).stream():
                body += chunk
                if len(body) > MAX_MESSAGE_BYTES:
                    return await JSONResponse({"detail": TOO_LARGE}, 413)(scope, receive, send)
        except ClientDisconnect:
            return None
        if refusal := _refuse_request(scope["path"], body):
            return await refusal(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, receive_again, send)


def _refuse_request(path: str, body: bytes) -> Response | None:
    if path == "/step":
        return JSONResponse({"detail": USE_THE_SOCKET}, 409)
    try:
        message = read_object(body) if body else {}
    except UsageError as error:
        return JSONResponse({"detail": str(error)}, 422)
    if path == "/mcp" and message.get("method") == "openenv/session/create":
        # Such a session would hold its slot with no socket whose end could release it.
        error_reply = {"code": -32601, "message": USE_THE_SOCKET}
        return JSONResponse({"jsonrpc": "2.0", "id": message.get("id"), "error": error_reply})
    return None
