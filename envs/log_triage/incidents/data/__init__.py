"""The catalogue of faults, and the words of the logs."""

from dataclasses import dataclass
from functools import cache, partial

from shipgym.core.data import read_data

words = partial(read_data, __name__, "words.yaml")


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
    return [Fault(name, **entry) for name, entry in read_data(__name__, "faults.yaml").items()]
