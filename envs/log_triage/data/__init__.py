"""The catalogue of faults, and the words of the logs."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@dataclass(frozen=True)
class Fault:
    name: str
    kinds: list[str]
    tasks: list[str]
    cures: list[str]
    harms: list[str]
    signs: list[str]
    pushes_load: bool = False
    team: str | None = None
    """Who is paged in place of the service's owner."""


@cache
def faults() -> list[Fault]:
    return [Fault(name, **entry) for name, entry in _read("faults.yaml").items()]


@cache
def words() -> dict[str, Any]:
    return _read("words.yaml")


def _read(name: str) -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.safe_load((files(__name__) / name).read_bytes())
    return loaded
