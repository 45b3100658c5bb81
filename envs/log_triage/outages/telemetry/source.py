"""What the tables are drawn from."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from log_triage.outages.generator import Outage
from log_triage.outages.simulation.engine import Simulation
from log_triage.outages.simulation.estate import ENDPOINTS, ZONES, Array, Estate
from log_triage.outages.simulation.frames import Frame

Row = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Source:
    outage: Outage
    simulation: Simulation
    frames: list[Frame]
    """One for each bucket that has ended."""

    @property
    def estate(self) -> Estate:
        return self.simulation.estate

    def rng(self, table: str, bucket: int | None = None) -> Random:
        """Each bucket of each table has its own, so it does not matter when a table is first read."""
        return self.outage.draw.rng(f"{table} {bucket}")

    @cached_property
    def places(self) -> list[list[tuple[str, str]]]:
        """By service and slot: its zone and host."""
        hosts = self.estate.hosts
        return [[(ZONES[at % len(ZONES)], hosts[at]) for at in row] for row in self.estate.host_of.tolist()]

    @cached_property
    def classes(self) -> list[tuple[str, str]]:
        return [(tenant, endpoint) for tenant in self.estate.tenants for endpoint in ENDPOINTS]

    @cached_property
    def measured(self) -> Array:
        """Whatever has a fault, calls it or is called by it does export metrics, so the evidence is there."""
        estate, rng = self.estate, self.rng("exporters")
        faulty = {s for fault in self.outage.faults for s in (fault.place.service, fault.place.partner)}
        near = {other for s in faulty if s is not None for other in (s, *estate.neighbours[s])}
        silent = [
            rng.random() < self.outage.level.unmeasured and service not in near and kind == "service"
            for service, kind in enumerate(estate.kinds)
        ]
        found: Array = ~(np.array(silent) | estate.mask["provider"])
        return found
