"""Changes and oddities that raise no alert. They are as real as the faults, and made in the same ways."""

from collections.abc import Sequence
from random import Random

import numpy as np

from log_triage.outages.clock import BUCKET, FIRST_MINUTE, LAST_MINUTE
from log_triage.outages.faults import planting
from log_triage.outages.faults.kinds import kinds
from log_triage.outages.faults.planting import FLAKY_FROM, Fault
from log_triage.outages.levels import Level
from log_triage.outages.simulation.estate import SLOTS
from log_triage.outages.simulation.frames import Frame
from log_triage.outages.simulation.parameters import Change, Effect, Event
from log_triage.outages.simulation.sizing import Site, rounded

EARLIEST = FIRST_MINUTE + 30
NEAR = 4
"""Minutes between a lookalike and its fault, at most."""
CLEAR = 20
"""No change that could pass for a fault's trigger is this near to it, since nothing could tell them apart."""
AS_IF_RELEASED = ("stuck_replica", "table_bloat", "retry_storm")
"""Kinds with no trigger whose numbers are like those of a bad release."""
ODDITIES_FOR_A_BURST = 5
CONFIG_SHARE = 0.45
CUT_FROM = {
    "pool_size": (8, 40),
    "rate_limit_rps": (6, 25),
    "timeout_ms": (6, 22),
    "cpu_millicores": (2, 6),
    "memory_mb": (1.3, 3),
    "max_replicas": (1.3, 1.5),
    "ttl_s": (3, 50),
}
"""A harmless cut leaves a setting at its proper value. It is as deep as a harmful one, and as round."""
LOUD = (
    "failing_release", "cpu_regression", "blocking_code", "memory_leak", "stuck_replica", "small_pool",
    "low_cpu_limit", "short_timeout", "disk_full", "lock_contention", "provider_errors", "provider_slow",
)  # fmt: skip
"""Kinds that are planted, at full strength, where few customers wait, or none."""
LOUD_HARM = 0.012
"""The most of a gateway's requests that may wait for them all."""


class Scenery:
    def __init__(self, site: Site, calm: Frame, faults: Sequence[Fault], rng: Random) -> None:
        self.site, self.estate, self.calm, self.faults, self.rng = site, site.estate, calm, faults, rng
        self.events: list[Event] = []
        self._used = {(f.event.service, f.event.change.setting) for f in faults if f.event.change}
        self._faulty = {s for fault in faults for s in (fault.place.service, fault.place.partner)}
        self._loud_exposure = np.zeros(self.estate.exposure.shape[1])
        self._refusing = set(np.flatnonzero(site.parameters.refused[:, 0] >= FLAKY_FROM).tolist())

    def fill(self, level: Level) -> list[Event]:
        everyone, rng = range(len(self.estate.names)), self.rng
        for number in range(level.oddities):
            (self._loud, self._mild, self._loud, self._absorbed)[number % 4]()
        # Bursts of changes near the faults alone would point at them.
        oddities = rng.sample(self.events, min(len(self.events), level.oddities // ODDITIES_FOR_A_BURST))
        for event in (*(fault.event for fault in self.faults), *oddities):
            for service in self._nearest(event.service, level.lookalikes):
                self._change(service, min(-1, event.minute + rng.randint(-NEAR, NEAR)))
        for _ in range(level.changes):
            # More changes are made as the day goes on.
            self._change(rng.choice(everyone), max(rng.randrange(EARLIEST, 0) for _ in range(2)))
        return self.events

    def _nearest(self, centre: int | None, count: int) -> list[int]:
        """In the graph: those look as ill as it does."""
        found = [centre or self.rng.randrange(len(self.estate.names))]
        for service in found:
            if len(found) < count:
                near = self.estate.neighbours[service] - {*found}
                found += self.rng.sample(sorted(near), len(near))
        return found[:count]

    def _loud(self) -> None:
        kind = kinds()[self.rng.choice(LOUD)]
        exposure = self.estate.exposure + self._loud_exposure
        found = [service for service in self.estate.of_kind(*kind.at) if exposure[service].max() < LOUD_HARM]
        if found and (
            place := planting.in_service(kind, service := self.rng.choice(found), self.site, self.rng)
        ):
            minute, strength = self._onset(kind.pace == "growing"), self.rng.choice(kind.strengths)
            self._loud_exposure = exposure[service]
            self._add(planting.plant(kind, place, strength, minute, self.site, self.calm, self.rng).event)

    def _mild(self) -> None:
        """A release that makes a service worse, but not so much that customers suffer."""
        service, p = self.rng.choice(self.estate.of_kind("service")), self.site.parameters
        minute = self._onset(self.rng.random() < 0.4)
        spare_cpu = self.site.target_cpu / self.calm.replica["cpu"][service, 0] - 1
        spare_mb = 0.8 * p.memory_mb[service] - p.needed_mb[service]
        effect = self.rng.choice(
            [
                Effect("work_ms", service, p.work_ms[service] * min(2, max(0.1, 0.7 * spare_cpu))),
                Effect("wait_ms", service, 0.5 * float(self.calm.replica["latency_ms"][service, 0])),
                Effect("leaked_mb", service, spare_mb * BUCKET / (LAST_MINUTE - minute), grows=True),
                Effect("errors", service, 0.003 / max(0.2, self.estate.exposure[service].max())),
            ]
        )
        if service not in self._faulty:
            self._add(
                Event(minute, service, (effect,), planting.release("code", service, self.site, self.rng))
            )

    def _absorbed(self) -> None:
        """Trouble at the bottom of a busy path, which retries or a generous timeout soak up."""
        service, p = (
            self.rng.choice(self.estate.of_kind("cache", "database", "provider")),
            self.site.parameters,
        )
        spare_ms = min(
            0.33 * p.timeout_ms[service] - self.calm.replica["latency_ms"][service, 0],
            0.04 * self.site.objective_ms.min() / max(0.2, self.estate.exposure[service].max()),
        )
        effect = self.rng.choice(
            [
                Effect("wait_ms", service, max(0, float(spare_ms))),
                Effect("refused", service, min(0.18, 0.001 ** (1 / (p.retries[service] + 1)))),
            ]
        )
        if service not in self._faulty:
            self._refusing.add(service)
            self._add(Event(self._onset(False), service, (effect,)))

    def _onset(self, long_ago: bool) -> int:
        return self.rng.randint(-190, -70) if long_ago else self.rng.randint(-50, -10)

    def _change(self, service: int, minute: int) -> None:
        kind = self.estate.kinds[service]
        if kind == "provider" or self.rng.random() < CONFIG_SHARE:
            change = self._config(service)
        else:
            trigger = "deploy" if kind != "service" else "canary" if self.rng.random() < 0.15 else "code"
            change = planting.release(trigger, service, self.site, self.rng)
        self._add(Event(minute, service, change=change))

    def _config(self, service: int) -> Change:
        kind, p = self.estate.kinds[service], self.site.parameters
        allowed = [k.parameter for k in kinds().values() if k.trigger == "config" and kind in k.at]
        name = self.rng.choice(allowed or ["pool_size", "memory_mb"])
        value = int(getattr(p, name)[service])
        if name == "breaker_pct":
            is_safe = service not in self._refusing and not self.estate.edges_from(service)
            return Change("config", name, value, 1 if is_safe else 40)
        if name == "affinity_pct":
            return Change("config", name, value, 50 if self.calm.replica["cpu"][service, 0] < 0.2 else 10)
        low, high = CUT_FROM[name]
        old = rounded(np.array(value * low * (high / low) ** self.rng.random()))
        return Change("config", name, min(int(old), SLOTS) if name == "max_replicas" else int(old), value)

    def _add(self, event: Event) -> None:
        key = (event.service, event.change.setting if event.change else "")
        if key not in self._used and not any(self._passes_for(event, fault) for fault in self.faults):
            self._used.add(key)
            self.events.append(event)

    def _passes_for(self, event: Event, fault: Fault) -> bool:
        """A setting's part shows in its own numbers, but only time tells two releases apart."""
        if not event.change or event.change.kind == "config" or event.service is None:
            return False
        kind, service = fault.kind, fault.place.service
        if kind.name == "cold_cache":
            could = (event.service, service) in self.estate.edges
        else:
            could = event.service == service and (
                kind.trigger not in (None, "config") or kind.name in AS_IF_RELEASED
            )
        return could and abs(event.minute - fault.event.minute) < max(CLEAR, -fault.event.minute // 3)
