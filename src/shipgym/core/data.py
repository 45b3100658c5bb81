"""The YAML files that ship inside an environment's package."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def read_data(package: str, name: str) -> dict[str, Any]:
    """Read once and shared by every session, so never change what it returns."""
    loaded: dict[str, Any] = yaml.safe_load((files(package) / name).read_bytes())
    return loaded
