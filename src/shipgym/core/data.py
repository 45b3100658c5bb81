"""The data that tasks draw from: the YAML files inside a package, and digests of a user's own."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

import yaml


@cache
def read_data(package: str, name: str) -> dict[str, Any]:
    """Read once and shared by every session, so never change what it returns."""
    loaded: dict[str, Any] = yaml.safe_load((files(package) / name).read_bytes())
    return loaded


def digest(content: str) -> str:
    return sha256(content.encode(errors="surrogatepass")).hexdigest()[:16]
