"""What is kept of a bucket. Every table, trace and score is read from these, so they agree."""

from dataclasses import dataclass

import numpy as np

from log_triage.outages.simulation.estate import CUSTOMERS, Array, Estate
from log_triage.outages.simulation.flow import TINY, Flow, within
from log_triage.outages.simulation.parameters import Parameters

OBJECTIVE = 0.03
"""The most of a gateway's requests that may fail or be slow."""


@dataclass(frozen=True, eq=False)
class Outcome:
    """By gateway."""

    harmed_rps: Array
    customers_harmed: Array
    all_spoiled: Array
    """The share that the alert watches, which includes the test tenant."""

    @property
    def burning(self) -> bool:
        return bool(self.customers_harmed.max() > OBJECTIVE)


@dataclass(frozen=True, eq=False)
class Frame:
    outcome: Outcome
    gateway: dict[str, Array]
    """By gateway and class."""
    replica: dict[str, Array]
    by_class: dict[str, Array]
    service: dict[str, Array]
    edge: dict[str, Array]
    fan: Array


def at_gateways(estate: Estate, p: Parameters, flow: Flow, objective_ms: Array) -> dict[str, Array]:
    at, own, answers = estate.gateways, flow.own, flow.answers
    share = flow.load.taken[at] / flow.load.offered[at].sum(1, keepdims=True)
    total_ms = answers.cpu_ms[at, :, None] * p.class_cost[at, None] + own.wait_ms[at, :, None]
    total_ms += (p.class_wait_ms[at] + answers.below_ms[at])[:, None]
    sound = (share * (1 - own.errors[at]))[:, :, None] * (answers.survives[at] * (1 - own.class_errors[at]))[
        :, None
    ]
    return {
        "rps": flow.load.offered[at],
        "failed": 1 - sound.sum(1),
        "slow": (sound * (1 - within(total_ms, objective_ms[:, None, None]))).sum(1),
        "latency_ms": (share[:, :, None] * total_ms).sum(1) / (share.sum(1, keepdims=True) + TINY),
    }


def outcome(gateway: dict[str, Array], usual_rps: Array) -> Outcome:
    """A tenant is owed its usual traffic, so shedding a flood harms nobody."""
    spoiled, rps = gateway["failed"] + gateway["slow"], gateway["rps"]
    harmed = (usual_rps - np.minimum(usual_rps, rps) * (1 - spoiled))[:, CUSTOMERS].sum(1)
    return Outcome(harmed, harmed / usual_rps[:, CUSTOMERS].sum(1), (rps * spoiled).sum(1) / rps.sum(1))


def frame(estate: Estate, p: Parameters, flow: Flow, gateway: dict[str, Array], result: Outcome) -> Frame:
    own, load, answers, callees = flow.own, flow.load, flow.answers, estate.callees
    total, attempts, made = load.offered.sum(1), load.attempts.sum(1), load.made.sum(1) + TINY
    sound = (load.mix * (1 - own.class_errors) * answers.survives).sum(1)
    sound *= 1 - estate.into @ (attempts * p.bad_calls) / total
    lost = (own.weight * p.lost).sum(1)
    refused = np.maximum(1 - load.taken.sum(1) / total - lost, 0)
    unanswered = 1 - (load.attempts * answers.served[callees]).sum(1) / (attempts + TINY)
    replica = {
        "weight": own.weight,
        "arriving": load.arriving,
        "taken": load.taken,
        "failed": 1 - (1 - own.errors) * sound[:, None],
        "latency_ms": flow.feedback.hold_ms,
        "cpu": load.cpu,
        "memory": own.memory,
        "leaked_workers": p.leaked_workers,
        "version": p.version,
        "cpu_ms": answers.cpu_ms,
        "wait_ms": own.wait_ms,
        "errors": own.errors,
        "refused": p.refused,
        "lost": p.lost,
        "network_ms": p.network_ms,
    }
    by_class = {
        "cost": p.class_cost,
        "wait_ms": p.class_wait_ms,
        "errors": own.class_errors,
        "mix": load.mix,
        "failed": 1 - answers.call_succeeds,
    }
    service = {
        "offered": total,
        "hit": own.hit,
        "disk": np.minimum(p.used_gb / p.disk_gb, 1),
        "blocked": 1 - flow.given.allowed,
        "lookup_ms": p.lookup_ms,
        "pool_size": p.pool_size,
        "timeout_ms": p.timeout_ms,
        "retries": p.retries,
    }
    edge = {
        "calls": made,
        "attempts": attempts,
        "failed": 1 - (load.made * answers.call_succeeds[callees]).sum(1) / made * (1 - p.bad_calls),
        "timed_out": np.maximum(unanswered - refused[callees], 0),
        "refused": refused[callees],
        "latency_ms": (load.made * answers.call_ms[callees]).sum(1) / made + p.lookup_ms[estate.callers],
        "bad_calls": p.bad_calls,
    }
    kept = (
        {name: values.astype(np.float32) for name, values in group.items()}
        for group in (gateway, replica, by_class, service, edge)
    )
    return Frame(
        result, next(kept), next(kept), next(kept), next(kept), next(kept), own.fan.astype(np.float32)
    )
