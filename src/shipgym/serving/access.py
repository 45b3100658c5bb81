"""Who may use the server: callers with the token, and no web page of another origin."""

import secrets
from base64 import b64decode
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from shipgym.serving.credentials import TOKEN_HEADER

NEEDS_TOKEN = (
    f"This server needs its token: set SHIPGYM_TOKEN, or send it as a bearer token or in {TOKEN_HEADER}."
)
OTHER_ORIGIN = "Pages of this origin may not use the server. To allow one, set SHIPGYM_ALLOWED_ORIGINS."


class AccessGuard:
    def __init__(self, app: ASGIApp, token: str | None, origins: Collection[str]) -> None:
        self.app, self.token, self.origins = app, token, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        open_to_all = scope["type"] == "lifespan" or scope["path"] == "/health"
        refusal = None if open_to_all else self._refusal(Headers(scope=scope))
        await (refusal or self.app)(scope, receive, send)

    def _refusal(self, headers: Headers) -> Response | None:
        origin = headers.get("origin")
        if (
            origin is not None
            and origin not in self.origins
            and not self._is_own(origin, headers.get("host"))
        ):
            return JSONResponse({"detail": OTHER_ORIGIN}, 403)
        if self.token and not _offers(headers, self.token):
            # Basic makes a browser ask for it, as the password.
            return JSONResponse({"detail": NEEDS_TOKEN}, 401, {"WWW-Authenticate": 'Basic realm="Shipgym"'})
        return None

    def _is_own(self, origin: str, host: str | None) -> bool:
        """Any site can point its own name at 127.0.0.1, so without a token a name proves nothing."""
        try:
            parts = urlsplit(origin)
            if not self.token and parts.hostname != "localhost":
                ip_address(parts.hostname or "")
        except ValueError:
            return False
        return parts.netloc == host


def _offers(headers: Headers, token: str) -> bool:
    """Either header will do: a proxy in front may need Authorization for a token of its own."""
    offers = (headers.get(TOKEN_HEADER, "").encode("latin-1"), _authorization(headers))
    # HTTP drops the white space around a header, such as the newline that ends a file of secrets.
    return any(secrets.compare_digest(offer.strip(), token.encode().strip()) for offer in offers if offer)


def _authorization(headers: Headers) -> bytes:
    scheme, _, credentials = headers.get("authorization", "").partition(" ")
    if scheme.lower() != "basic":
        return credentials.encode("latin-1") if scheme.lower() == "bearer" else b""
    try:
        return b64decode(credentials).partition(b":")[2]
    except ValueError:
        return b""
