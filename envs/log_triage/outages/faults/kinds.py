"""The kinds of fault, as kinds.yaml describes them."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from shipgym.core.data import read_data
from shipgym.core.seeding import Split


@dataclass(frozen=True)
class Kind:
    name: str
    family: str
    means: str
    """What the briefing says of it."""
    tier: int
    at: list[str]
    """The kinds of component that can have it."""
    parameter: str
    strengths: list[float]
    """Weakest first. The first that hurts enough is used."""
    sign: str
    """The query of signs.yaml that shows it."""
    unit: str = "one"
    """What a strength is a multiple of."""
    scope: str = "whole"
    trigger: Literal["code", "deploy", "canary", "config"] | None = None
    """The change that brings it, if any does. `code` is a deploy or a flag."""
    pace: Literal["sudden", "growing", "latent", "pulse"] = "sudden"
    """A latent fault bites hours later, as traffic rises. A pulse leaves only its consequences."""
    cure: str | None = "rollback"
    also_cleared_by: str | None = None
    passes: bool = False
    """Whether it may end by itself, which makes a needless alert."""
    test_only: bool = False


@cache
def kinds() -> dict[str, Kind]:
    families = read_data(__package__, "kinds.yaml")
    return {
        name: Kind(name, family, **row) for family, rows in families.items() for name, row in rows.items()
    }


def up_to(tier: int, split: Split = "test") -> list[Kind]:
    return [
        kind for kind in kinds().values() if kind.tier <= tier and (split == "test" or not kind.test_only)
    ]
