"""Makes an outage from a draw, and proves by simulation that it hurts and that it can be mended."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from log_triage.outages import plans
from log_triage.outages.clock import BUCKET, PAGE, bucket_of, start_of
from log_triage.outages.faults import planting
from log_triage.outages.faults.harmless import Scenery
from log_triage.outages.faults.kinds import Kind, up_to
from log_triage.outages.faults.planting import Fault, Place
from log_triage.outages.levels import LEVELS, NEEDLESS_ONE_IN, Level
from log_triage.outages.remedies import Remedy
from log_triage.outages.simulation.engine import Simulation
from log_triage.outages.simulation.estate import TENANTS, grow
from log_triage.outages.simulation.frames import OBJECTIVE, Frame
from log_triage.outages.simulation.parameters import Event
from log_triage.outages.simulation.sizing import Site, provision
from shipgym.core.seeding import Draw

TRIALS_OF_A_FAULT = 12
ATTEMPTS_AT_A_KIND = 3
ATTEMPTS = 60
LONGEST_ALERT = 50
"""Minutes for which an alert may have been firing before the page."""
LONG_AGO = (-190, -80)
RECENTLY = (-45, -16)
LATENT_SHARE = 0.7
KEPT = 4
"""Outages, since the rollouts of a group share one."""


@dataclass(frozen=True, eq=False)
class Outage:
    draw: Draw
    level: Level
    site: Site
    faults: list[Fault]
    needless: bool
    """Whether the alert needs no action."""
    changes: dict[str, Event]
    history: list[Frame]
    at_page: Simulation
    """Shared between sessions: copy it."""
    plan: list[Remedy]


@lru_cache(maxsize=KEPT)
def generate(draw: Draw) -> Outage:
    level, rng = LEVELS[draw.level or 0], draw.rng("outage")
    needless = draw.one_in(NEEDLESS_ONE_IN, "needless")
    count = 2 if not needless and rng.random() < level.second_fault else 1
    possible = [k for k in up_to(level.tier, draw.split) if not needless or k.passes or k.scope == "tenant"]
    for attempt in range(ATTEMPTS):
        # A kind that is hard to place gets new estates, or it would be rarer than the others.
        if attempt % ATTEMPTS_AT_A_KIND == 0:
            chosen = rng.sample(possible, count)
        trials = Trials(provision(grow(level.services, rng), level, rng), level, needless, rng)
        if outage := trials.outage(draw, chosen):
            return outage
    raise RuntimeError(f"No outage was found for {draw}.")


class Trials:
    """Tries faults on one site, each alone, in the buckets before the page."""

    def __init__(self, site: Site, level: Level, needless: bool, rng: Random) -> None:
        self.site, self.level, self.needless, self.rng = site, level, needless, rng
        # A trial's last bucket is then the last before the page.
        self.before = Simulation(site, bucket=PAGE - 5)
        self.before.advance()
        self.calm = self.before.record()

    def outage(self, draw: Draw, kinds: Sequence[Kind]) -> Outage | None:
        faults: list[Fault] = []
        for kind in kinds:
            if (fault := self._fault(kind, faults)) is None:
                return None
            faults.append(fault)
        events = [
            *(fault.event for fault in faults),
            *Scenery(self.site, self.calm, faults, self.rng).fill(self.level),
        ]
        self.rng.shuffle(events)
        listed = sorted((event for event in events if event.change), key=lambda event: event.minute)
        changes = {f"c{number + 1}": event for number, event in enumerate(listed)}
        simulation = Simulation(self.site, events)
        history = [simulation.record() for _ in range(PAGE)]
        if not self._pages(history, faults):
            return None
        plan = plans.find([] if self.needless else faults, simulation, changes, self.level)
        if plan is None:
            return None
        return Outage(draw, self.level, self.site, faults, self.needless, changes, history, simulation, plan)

    def _pages(self, history: list[Frame], faults: list[Fault]) -> bool:
        first = next(iter(firing(history)), None)
        began = min(bucket_of(fault.event.minute) for fault in faults)
        is_fresh = first is not None and first >= max(began, bucket_of(-LONGEST_ALERT))
        return is_fresh and history[-1].outcome.burning != self.needless

    def _fault(self, kind: Kind, others: list[Fault]) -> Fault | None:
        taken = {s for fault in others for s in (fault.place.service, fault.place.partner)} - {None}
        found = [
            place
            for place in planting.places(kind, self.site, self.rng, TENANTS - 1 if self.needless else None)
            if taken.isdisjoint((place.service, place.partner))
            and all(place.component != f.place.component for f in others)
        ]
        # The likelier that a place is to hurt, the likelier that it is tried.
        found.sort(key=lambda place: -(self.rng.random() ** (1 / self._reach(place))))
        is_latent = kind.pace == "latent" and self.level.tier >= 2 and self.rng.random() < LATENT_SHARE
        for place in found[: TRIALS_OF_A_FAULT // len(kind.strengths).bit_length()]:
            if fault := self._weakest_that_hurts(kind, place):
                return self._timed(fault, is_latent)
        return None

    def _reach(self, place: Place) -> float:
        estate = self.site.estate
        if place.service is None or estate.kinds[place.service] == "job":
            return 1
        exposure = float(estate.exposure[place.service if place.partner is None else place.partner].max())
        return min(1, exposure) ** 2 + 1e-3

    def _weakest_that_hurts(self, kind: Kind, place: Place) -> Fault | None:
        minute = self.rng.randint(*(LONG_AGO if kind.pace == "growing" else RECENTLY))
        low, high, best = 0, len(kind.strengths), None
        while low < high:
            middle = (low + high) // 2
            fault = planting.plant(
                kind, place, kind.strengths[middle], minute, self.site, self.calm, self.rng
            )
            if self._harm(fault) >= self.level.harm:
                high, best = middle, fault
            else:
                low = middle + 1
        return best

    def _harm(self, fault: Fault) -> float:
        trial, event = self.before.copy(), fault.event
        trial.begin(replace(event, until=None if event.until is None else start_of(trial.bucket) + BUCKET))
        trial.grow(trial.bucket - bucket_of(event.minute))
        # Long enough for the autoscaler to help, and for a pulse to die away.
        for _ in range(4 if fault.kind.pace == "pulse" else 2):
            trial.advance()
        return float(trial.advance().all_spoiled.max())

    def _timed(self, fault: Fault, is_latent: bool) -> Fault:
        if self.needless and fault.kind.passes:
            return replace(fault, event=replace(fault.event, until=self.rng.choice((-5, -10))))
        if is_latent and self._is_borne_earlier(fault):
            return replace(fault, event=replace(fault.event, minute=self.rng.randint(*LONG_AGO)))
        return fault

    def _is_borne_earlier(self, fault: Fault) -> bool:
        trial = Simulation(self.site, bucket=bucket_of(-LONGEST_ALERT) - 2)
        trial.begin(fault.event)
        trial.advance()
        return bool(trial.advance().all_spoiled.max() < OBJECTIVE)


def firing(frames: Sequence[Frame], gateway: int | slice = slice(None)) -> Iterator[int]:
    """The buckets in which an alert's condition held."""
    return (at for at, frame in enumerate(frames) if frame.outcome.all_spoiled[gateway].max() > OBJECTIVE)
