"""One episode's state."""

from dataclasses import dataclass, field
from typing import NamedTuple

from log_triage.models import QueryResult
from log_triage.outages.generator import Outage
from log_triage.outages.remedies import Remedy
from log_triage.outages.simulation.engine import Simulation
from log_triage.outages.simulation.frames import Frame
from log_triage.outages.telemetry.source import Source
from log_triage.outages.telemetry.store import Store


class Diagnosis(NamedTuple):
    component: str
    kind: str
    onset: int


class Verdict(NamedTuple):
    shares: dict[str, float]
    """How much of each part was earned, from 0 to 1."""
    idle_remedies: int
    burning: bool


@dataclass(eq=False)
class World:
    outage: Outage
    simulation: Simulation
    frames: list[Frame]
    store: Store
    minute: int = 0
    steps: int = 0
    results: list[QueryResult] = field(default_factory=list)
    feedback: str = ""
    remedies: dict[int, Remedy] = field(default_factory=dict)
    """By bucket."""
    diagnoses: list[Diagnosis] = field(default_factory=list)
    closed: bool = False
    over: bool = False
    verdict: Verdict | None = None

    @classmethod
    def at_page(cls, outage: Outage) -> "World":
        simulation, frames = outage.at_page.copy(), [*outage.history]
        return cls(outage, simulation, frames, Store(Source(outage, simulation, frames)))
