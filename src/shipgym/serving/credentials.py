"""Which tokens go to which server, and in which header. Each generated client carries a copy of this file."""

import os
from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

TOKEN_VARIABLE = "SHIPGYM_TOKEN"
TOKEN_HEADER = "X-Shipgym-Token"
BLANK_TOKEN = f"{TOKEN_VARIABLE} is blank: give it a secret, or unset it to serve without one."


def usual_token() -> str | None:
    return os.environ.get(TOKEN_VARIABLE, "").strip() or None


def request_headers(url: str, token: str | None, given: Mapping[str, str] | None = None) -> dict[str, str]:
    """The headers for a request to `url`. Those that are `given` stay as they are."""
    token, given = (token or "").strip(), given or {}
    # Servers of an earlier release read only Authorization, so our token goes there too if it is free.
    bearer = _hub_token(url) or token
    ours = {TOKEN_HEADER: token, "Authorization": bearer and f"Bearer {bearer}"}
    taken = {name.lower() for name in given}
    return {name: value for name, value in ours.items() if value and name.lower() not in taken} | dict(given)


def same_origin(url: str, other: str) -> bool:
    return _origin(url) == _origin(other)


def is_this_machine(url: str) -> bool:
    """HTTP_PROXY is no way to such a server, and would be shown its token."""
    host = urlsplit(url).hostname
    try:
        return ip_address(host or "").is_loopback
    except ValueError:
        return host == "localhost"


def _hub_token(url: str) -> str | None:
    """It opens a whole account, and anyone can run a Space, so it goes only to those that are listed."""
    spaces = filter(None, map(str.strip, os.environ.get("SHIPGYM_PRIVATE_SPACES", "").split(",")))
    return os.environ.get("HF_TOKEN", "").strip() if any(same_origin(url, one) for one in spaces) else None


def _origin(url: str) -> tuple[bool, str | None, int]:
    parts = urlsplit(url if "://" in url else f"//{url}")
    secure = parts.scheme in ("https", "wss")
    return secure, parts.hostname, parts.port or (443 if secure else 80)
