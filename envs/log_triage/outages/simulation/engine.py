"""Steps a site through time: events, and the state that one bucket leaves to the next."""

from collections.abc import Iterable
from copy import copy
from typing import Self

import numpy as np

from log_triage.outages.clock import bucket_of
from log_triage.outages.simulation import frames
from log_triage.outages.simulation.estate import ENDPOINTS, TENANTS, Array
from log_triage.outages.simulation.flow import Conditions, Feedback, Flow, solve
from log_triage.outages.simulation.parameters import Event
from log_triage.outages.simulation.sizing import Site

MOST_PASSES = 3
SETTLED = 0.15
"""Another pass is made while retries, breakers or a nearly full pool's hold time move by more than this."""
REFILL, EXPIRY = 0.9, 0.25


class Simulation:
    """All its randomness is in the site, so two of them that are treated alike stay alike."""

    def __init__(self, site: Site, events: Iterable[Event] = (), bucket: int = 0) -> None:
        self.site, self.estate, self.bucket = site, site.estate, bucket
        self.parameters = site.parameters.copy()
        self.active: list[Event] = []
        self.replicas = self.parameters.min_replicas.copy()
        self.drained = np.zeros(self.estate.host_of.shape, bool)
        self.shed = np.zeros(TENANTS)
        self._feedback = site.feedback
        self._due: dict[int, tuple[Event, ...]] = {}
        for event in sorted(events, key=lambda event: event.minute):
            self.schedule(event)
            if event.change and event.change.kind == "config":
                self._setting(event, event.change.old)

    def copy(self) -> Self:
        twin = copy(self)
        twin.parameters, twin.active, twin._due = self.parameters.copy(), [*self.active], dict(self._due)
        twin.replicas, twin.drained, twin.shed = self.replicas.copy(), self.drained.copy(), self.shed.copy()
        return twin

    def schedule(self, event: Event) -> None:
        due = bucket_of(event.minute)
        self._due[due] = (*self._due.get(due, ()), event)

    def begin(self, event: Event) -> None:
        self.active.append(event)
        if event.change:
            self._setting(event, event.change.new)
        for effect in event.effects:
            effect.add(self.parameters, not effect.grows)

    def end(self, event: Event) -> None:
        """What has grown stays: only a restart or a failover takes that away."""
        self.active.remove(event)
        if event.change:
            self._setting(event, event.change.old)
        for effect in event.effects:
            effect.add(self.parameters, -(not effect.grows))

    def grow(self, buckets: int = 1) -> None:
        for event in self.active:
            for effect in event.effects:
                if effect.grows:
                    effect.add(self.parameters, buckets)

    def advance(self) -> frames.Outcome:
        return self._advance(False)[0]

    def record(self) -> frames.Frame:
        """Advance, and keep all that telemetry needs."""
        frame = self._advance(True)[1]
        assert frame
        return frame

    def _advance(self, recording: bool) -> tuple[frames.Outcome, frames.Frame | None]:
        for event in self._due.pop(self.bucket, ()):
            self.begin(event)
        for event in [e for e in self.active if e.until is not None and bucket_of(e.until) <= self.bucket]:
            self.end(event)
        self.grow()
        site, p, now = self.site, self.parameters, self._conditions()
        flow = self._settle(now)
        gateway = frames.at_gateways(self.estate, p, flow, site.objective_ms)
        usual = (
            site.parameters.peak_rps[self.estate.gateways] * site.traffic[self.bucket, self.estate.gateways]
        )
        outcome = frames.outcome(gateway, usual)
        frame = frames.frame(self.estate, p, flow, gateway, outcome) if recording else None
        self._autoscale(flow, now)
        self._refill_caches(flow)
        p.leaked_mb *= now.live
        p.leaked_workers *= now.live
        self.bucket += 1
        return outcome, frame

    def _conditions(self) -> Conditions:
        p, traffic = self.parameters, self.site.traffic[self.bucket]
        demand = p.peak_rps.copy()
        demand[: len(traffic)] *= traffic
        demand[self.estate.gateways] *= np.repeat(1 - self.shed, len(ENDPOINTS))
        self.replicas = np.minimum(np.maximum(self.replicas, p.min_replicas), p.max_replicas)
        # A drained replica is started again elsewhere, unless it holds data.
        stateful = (self.estate.mask["cache"] | self.estate.mask["database"])[:, None]
        live = ~self.drained & ((~self.drained | stateful).cumsum(1) <= self.replicas[:, None])
        return Conditions(demand, live, self.site.jitter[self.bucket])

    def _settle(self, now: Conditions) -> Flow:
        p = self.parameters
        for _ in range(MOST_PASSES):
            before, flow = self._feedback, solve(self.estate, p, now, self._feedback)
            tries, hold_ms, mix, allowed = flow.feedback
            # Half a step, or a full pool and the dependency that fills it would swing for ever.
            self._feedback = Feedback(*map(_coarse, (tries, np.sqrt(hold_ms * before.hold_ms), mix, allowed)))
            busy = flow.load.arriving * np.maximum(hold_ms, before.hold_ms) / 1000 + p.leaked_workers
            moved = np.abs(hold_ms / before.hold_ms - 1) * (busy > p.pool_size[:, None])
            sent = np.abs(tries / before.tries - 1).max(), np.abs(allowed / before.allowed - 1).max()
            if max(*sent, moved.max()) < SETTLED:
                break
        return flow

    def _autoscale(self, flow: Flow, now: Conditions) -> None:
        wanted = flow.load.cpu.sum(1) / self.site.target_cpu
        fewer = wanted < 0.7 * (now.live.sum(1) - 1)
        self.replicas = np.maximum(self.replicas - fewer, np.ceil(wanted))

    def _refill_caches(self, flow: Flow) -> None:
        """Only what a cache manages to load goes into it, so a cold one that swamps its database stays cold.

        A warm one stays warm, since it serves old entries while it cannot renew them.
        """
        edges = self.estate.mask["cache"][self.estate.callers]
        caches = self.estate.callers[edges]
        loaded = flow.answers.call_succeeds[self.estate.callees[edges]].mean(1)
        warmth = self.parameters.warmth[caches]
        gained = (1 - warmth) * (REFILL * loaded - EXPIRY * (1 - loaded) ** 2 * warmth)
        self.parameters.warmth[caches] = _coarse(warmth + gained)

    def _setting(self, event: Event, value: int) -> None:
        assert event.change
        if event.change.kind == "config":
            getattr(self.parameters, event.change.setting)[event.service] = value
        elif event.change.kind != "flag":
            self.parameters.version[event.service, event.change.slots or slice(None)] = value


def _coarse(state: Array) -> Array:
    """Processors differ in the last bits of a sum, and an overload would amplify those if they were kept."""
    return state.astype(np.float32).astype(float)
