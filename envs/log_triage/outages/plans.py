"""The oracle's remedies: undo each cause, then break whatever loop keeps the outage going."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from log_triage.outages import remedies
from log_triage.outages.clock import BUCKETS, SETTLING_BUCKETS, bucket_of
from log_triage.outages.faults.planting import Fault
from log_triage.outages.levels import Level
from log_triage.outages.remedies import Remedy
from log_triage.outages.simulation.engine import Simulation
from log_triage.outages.simulation.estate import SLOTS
from log_triage.outages.simulation.frames import OBJECTIVE, Frame
from log_triage.outages.simulation.parameters import Event

WELL = 0.8 * OBJECTIVE
SATURATED = 0.9


def find(
    faults: Sequence[Fault], at_page: Simulation, changes: Mapping[str, Event], level: Level
) -> list[Remedy] | None:
    """None, unless it ends the outage and needs its part for each fault."""
    start = at_page.copy()
    while start.bucket < bucket_of(level.oracle_acts):
        start.advance()
    cures = [_cure(fault, changes) for fault in faults]
    plan = [cure for cure in cures if cure]
    while (frame := _at_its_worst(_settled(plan, start, changes))).outcome.customers_harmed.max() >= WELL:
        relief = next((remedy for remedy in _reliefs(frame, start) if remedy not in plan), None)
        if relief is None or len(plan) >= len(faults) + level.lingering:
            return None
        plan.append(relief)
    spared = ([other for other in plan if other is not cure] for cure in cures if len(faults) > 1 and cure)
    is_needed = all(_settled(rest, start, changes).advance().burning for rest in spared)
    return plan if is_needed and len(plan) >= len(faults) and bool(plan) == bool(faults) else None


def _settled(plan: Sequence[Remedy], start: Simulation, changes: Mapping[str, Event]) -> Simulation:
    """After one remedy to a bucket, as the rules allow."""
    simulation = start.copy()
    for remedy in plan:
        remedies.apply(remedy, simulation, changes)
        simulation.advance()
    for _ in range(SETTLING_BUCKETS):
        simulation.advance()
    return simulation


def _at_its_worst(simulation: Simulation) -> Frame:
    """A cure has to hold at once, and also at the end, when traffic is highest."""
    if (soon := simulation.record()).outcome.customers_harmed.max() >= WELL:
        return soon
    skipped = BUCKETS - 2 - simulation.bucket
    simulation.grow(skipped)
    simulation.bucket += skipped
    simulation.advance()
    return simulation.record()


def _cure(fault: Fault, changes: Mapping[str, Event]) -> Remedy | None:
    component = fault.place.component
    match fault.kind.cure:
        case None:
            return None
        case "rollback":
            return Remedy("rollback", next(name for name, event in changes.items() if event is fault.event))
        case "shed":
            return Remedy("shed", component, number=int(100 * fault.strength / (1 + fault.strength)))
        case "stop_retries":
            return Remedy("set", component, "retries", 0)
        case verb:
            return Remedy(verb, component)


def _reliefs(frame: Frame, simulation: Simulation) -> Iterator[Remedy]:
    """For the services that are out of CPU or turn requests away, deepest first."""
    estate, p = simulation.estate, simulation.site.parameters
    turned_away = (frame.replica["taken"] < SATURATED * frame.replica["arriving"]).any(1)
    strained = (frame.replica["cpu"].max(1) > SATURATED) | turned_away | (frame.service["blocked"] > 0)
    for service in np.flatnonzero(strained)[::-1]:
        name = estate.names[service]
        if not estate.matters(service) or estate.kinds[service] not in ("service", "database"):
            continue
        if estate.kinds[service] == "service":
            yield Remedy("scale", name, number=SLOTS)
        else:
            yield Remedy("set", name, "cpu_millicores", 2 * int(p.cpu_millicores[service]))
        yield Remedy("set", name, "retries", 0)
