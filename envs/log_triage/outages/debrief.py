"""Told at the end: the chain from each cause to the alert, and what would have shown and mended it."""

from itertools import pairwise

import numpy as np

from log_triage.outages import rewards
from log_triage.outages.clock import PAGE, bucket_of, start_of
from log_triage.outages.faults.planting import Fault
from log_triage.outages.generator import Outage, firing
from log_triage.outages.simulation.estate import TEST_TENANT, Array, Estate
from log_triage.outages.simulation.frames import Frame
from log_triage.outages.telemetry import queries
from log_triage.outages.world import World
from shipgym.core.models import Debrief

HOURS_OLD = -60
MISSES = {
    "harm_avoided": "Customers suffered harm that could have been avoided.",
    "component": "A component was missed or wrongly named.",
    "kind": "A kind was missed.",
    "onset": "An onset was missed.",
}


def tags(world: World) -> dict[str, str]:
    outage = world.outage
    faults = sorted(outage.faults, key=lambda fault: fault.kind.name)
    return {
        "fault": "+".join(fault.kind.name for fault in faults),
        "family": "+".join(sorted({fault.kind.family for fault in faults})),
        "faults": str(len(faults)),
        "age": "hours" if any(fault.event.minute < HOURS_OLD for fault in faults) else "minutes",
        "needs": "nothing" if outage.needless else "relief" if len(outage.plan) > len(faults) else "cure",
    }


def debrief(world: World) -> Debrief:
    outage, (shares, idle_remedies, _) = world.outage, rewards.verdict(world)
    misses = MISSES | (
        {"harm_avoided": "A remedy was applied where none was needed."} if outage.needless else {}
    )
    lost = {misses[name]: weight * (1 - shares[name]) for name, weight in rewards.WEIGHTS.items()}
    lost["A remedy avoided no harm."] = (1 - sum(lost.values())) * (1 - rewards.IDLE_REMEDY**idle_remedies)
    lost["The incident was left burning."] = 1 - sum(lost.values()) - rewards.score(world)
    plan = f"Apply {', then '.join(map(str, outage.plan))}." if outage.plan else "Apply no remedy."
    shown = [f"This shows {f.kind.name}: {queries.showing(f, outage.site.estate)}" for f in outage.faults]
    return Debrief.of(
        "\n".join(_story(outage, fault) for fault in outage.faults), "\n".join([plan, *shown]), lost
    )


def _story(outage: Outage, fault: Fault) -> str:
    estate, event = outage.site.estate, fault.event
    last = max(firing(outage.history))
    then, now = outage.history[bucket_of(event.minute) - 1], outage.history[last]
    change = next((f", with change {name}" for name, made in outage.changes.items() if made is event), "")
    lines = [
        f"{fault.place.component} had {fault.kind.name} from minute {event.minute}{change}: "
        f"{fault.kind.means}."
    ]
    path = _path(estate, _first_hurt(outage, fault, then, now), now)
    lines.append(f"From just before that to minute {start_of(last)}:")
    for callee, caller in pairwise(path):
        edge = estate.edges.index((caller, callee))
        failed, ms = (
            np.array([frame.edge[name][edge] for frame in (then, now)]) for name in ("failed", "latency_ms")
        )
        lines.append(
            f"- {estate.names[caller]}'s calls to {estate.names[callee]} went from "
            f"{failed[0]:.1%} failed and {ms[0]:.0f} ms to {failed[1]:.1%} and {ms[1]:.0f} ms."
        )
    before, after = (frame.outcome.all_spoiled[path[-1]] for frame in (then, now))
    lines.append(
        f"- {estate.names[path[-1]]} went from {before:.1%} failed or slow to {after:.1%}, and alerted."
    )
    if outage.needless:
        lines.append("It had passed before the page." if last < PAGE - 1 else f"Only {TEST_TENANT} was hurt.")
    return "\n".join(lines)


def _first_hurt(outage: Outage, fault: Fault, then: Frame, now: Frame) -> int:
    estate, place = outage.site.estate, fault.place
    if place.service is not None:
        if estate.kinds[place.service] == "job":
            return estate.edges[estate.edges_from(place.service)[0]][1]
        return place.service if place.partner is None else place.partner
    reach = np.minimum(estate.exposure @ (now.outcome.all_spoiled > 0.5 * now.outcome.all_spoiled.max()), 1)
    reach[[other.place.service for other in outage.faults if other.place.service is not None]] = 0
    reach[estate.gateways] = 0
    if fault.kind.at == ["tenant"]:
        return int(np.argmax(now.replica["cpu"].max(1) * (reach > 0)))
    there = (place.where * now.replica["weight"]).sum(1)
    return int(np.argmax(there * reach * (estate.into @ _worsening(then, now))))


def _worsening(then: Frame, now: Frame) -> Array:
    slower = np.log((now.edge["latency_ms"] + 1) / (then.edge["latency_ms"] + 1))
    worse: Array = np.maximum(10 * (now.edge["failed"] - then.edge["failed"]) + slower, 0)
    return worse


def _path(estate: Estate, service: int, now: Frame) -> list[int]:
    """From a service up to the gateway that it hurts most, by the callers that carry most of its requests."""
    gateway = int(np.argmax(np.minimum(estate.exposure[service], 1) * now.outcome.all_spoiled))
    path = [service]
    while path[-1] != gateway:
        callers = [estate.edges[edge][0] for edge in estate.edges_into(path[-1]) if estate.waits[edge]]
        path.append(max(callers, key=lambda caller: estate.exposure[caller, gateway]))
    return path
