"""ASGI middleware that closes the gaps in OpenEnv's HTTP routes."""

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from shipgym.errors import UsageError
from shipgym.serving.messages import TOO_LARGE, read_object
from shipgym.serving.settings import MAX_MESSAGE_BYTES

USE_THE_SOCKET = "HTTP requests hold no episode. Connect to /ws, as the generated client does."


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
