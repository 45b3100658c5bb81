"""One bucket's rates: load goes down the graph, then time and failures come back up.

Arrays are by service (S), by service and replica slot (SK), by service and class (SC), or by edge (E, EC).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from log_triage.outages.simulation.estate import Array, Estate
from log_triage.outages.simulation.parameters import Parameters

TINY = 1e-9
MOST_UNANSWERED = 0.999
"""Nearer to 1, the sum of the retries would lose its digits."""
FULL_CPU = 0.98
PRESSURE_FROM = 0.85
"""Above this share of its memory a replica slows down and fails requests."""
DISK_FULL_FROM = 0.97
LEAST_ALLOWED = 0.3
"""Even an open breaker lets this share of calls through."""
WRITES = slice(2, None, 3)


class Feedback(NamedTuple):
    """What one pass needs from the pass before."""

    tries: Array  # SC: attempts for each call to a service
    hold_ms: Array  # SK: how long a request holds a worker
    mix: Array  # SC: each class's share of a service's load
    allowed: Array  # S: the share of calls that its callers' breakers let through


@dataclass(frozen=True, eq=False)
class Conditions:
    demand: Array  # SC: requests a second from outside
    live: Array  # SK
    jitter: Array  # SK


@dataclass(eq=False)
class Own:
    """What a service does with a request, before any call that it makes."""

    weight: Array  # SK: its share of the attempts
    work_ms: Array  # SK
    wait_ms: Array  # SK
    errors: Array  # SK
    class_errors: Array  # SC
    capacity: Array  # SK
    memory: Array  # SK
    hit: Array  # S
    fan: Array  # EC: calls for each request


@dataclass(eq=False)
class Load:
    offered: Array  # SC: attempts sent to it
    arriving: Array  # SK
    taken: Array  # SK: those not rejected
    made: Array  # EC: calls
    attempts: Array  # EC
    mix: Array  # SC
    cpu: Array  # SK


@dataclass(eq=False)
class Answers:
    cpu_ms: Array  # SK: work, stretched by the queue for a core
    below_ms: Array  # SC: time in awaited calls
    survives: Array  # SC: the chance that they all succeed
    served: Array  # SC: the share of attempts that are answered in time
    sound: Array  # SC: the share of those answers that are no error
    call_ms: Array  # SC: of a call to it, with retries
    call_succeeds: Array  # SC


@dataclass(eq=False)
class Flow:
    own: Own
    load: Load
    answers: Answers
    given: Feedback
    feedback: Feedback


def solve(estate: Estate, p: Parameters, now: Conditions, before: Feedback) -> Flow:
    own = _own(estate, p, now, before)
    load = _down(estate, p, now, before, own)
    answers = _up(estate, p, before, own, load)
    unanswered = np.minimum(np.abs(1 - answers.served), MOST_UNANSWERED)
    tries = (1 - unanswered ** (p.retries[:, None] + 1)) / (1 - unanswered)
    hold_ms = (
        answers.cpu_ms * (load.mix * p.class_cost).sum(1, keepdims=True)
        + own.wait_ms
        + (load.mix * (p.class_wait_ms + answers.below_ms)).sum(1, keepdims=True)
    )
    margin = p.breaker_pct / (100 * (load.mix * unanswered).sum(1) + TINY)
    allowed = np.minimum(np.maximum(before.allowed * margin, LEAST_ALLOWED), 1)
    return Flow(own, load, answers, before, Feedback(tries, hold_ms, load.mix, allowed))


def _own(estate: Estate, p: Parameters, now: Conditions, before: Feedback) -> Own:
    sticky = p.affinity_pct[:, None] / 100
    count = now.live.cumsum(1)
    weight = now.live * ((1 - sticky) / (count[:, -1:] + TINY) + sticky * (count == 1))

    memory = np.minimum((p.needed_mb[:, None] + p.leaked_mb) / p.memory_mb[:, None], 1)
    pressure = np.maximum(memory - PRESSURE_FROM, 0) / (1 - PRESSURE_FROM)
    work_ms = (p.work_ms + p.bloat_ms[:, None]) * now.jitter * (1 + pressure)
    errors = np.minimum(p.errors * now.jitter + 0.6 * pressure * pressure, 1)
    class_errors = p.class_errors.copy()
    class_errors[:, WRITES] += np.maximum(p.used_gb / p.disk_gb - DISK_FULL_FROM, 0)[:, None] / 0.03

    by_cpu = FULL_CPU * p.cpu_millicores / (before.mix * p.class_cost).sum(1)
    # Little's law: a pool of n workers, each held for t, passes n / t requests.
    by_pool = 1000 * np.maximum(p.pool_size[:, None] - p.leaked_workers, 0) / before.hold_ms
    by_limit = np.minimum(p.rate_limit_rps, p.quota_rps)[:, None] * weight
    capacity = np.minimum(np.minimum(by_cpu[:, None] / work_ms, by_pool), by_limit)

    hit = estate.mask["cache"] * p.warmth * (1 - p.stray_keys) * p.ttl_s / (p.ttl_s + p.reuse_s)
    fan = estate.calls * ((1 - hit)[estate.callers] * (1 + p.extra_calls))[:, None]
    wait_ms = p.wait_ms * now.jitter
    return Own(weight, work_ms, wait_ms, errors, np.minimum(class_errors, 1), capacity, memory, hit, fan)


def _down(estate: Estate, p: Parameters, now: Conditions, before: Feedback, own: Own) -> Load:
    reach = own.weight * np.maximum(1 - p.refused - p.lost, 0)
    sent = (before.tries * before.allowed[:, None])[estate.callees]
    offered, served = now.demand.copy(), np.empty_like(now.demand)
    made, attempts = np.zeros_like(own.fan), np.zeros_like(own.fan)
    for layer in estate.layers:
        here, out = layer.services, layer.edges
        offered[here] += layer.arriving @ attempts
        total = offered[here].sum(1, keepdims=True) + TINY
        taken = np.minimum(total * reach[here], own.capacity[here])
        served[here] = offered[here] * (taken.sum(1, keepdims=True) / total)
        made[out] = served[estate.callers[out]] * own.fan[out]
        attempts[out] = made[out] * sent[out]
    offered += TINY
    total = offered.sum(1, keepdims=True)
    arriving, mix = total * reach, offered / total
    taken = np.minimum(arriving, own.capacity)
    cpu = taken * own.work_ms * ((mix * p.class_cost).sum(1) / p.cpu_millicores)[:, None]
    return Load(offered, arriving, taken, made, attempts, mix, np.minimum(cpu, FULL_CPU))


def _up(estate: Estate, p: Parameters, before: Feedback, own: Own, load: Load) -> Answers:
    cpu_ms = own.work_ms * (1 + load.cpu * load.cpu * load.cpu / (1 - load.cpu))
    own_ms = cpu_ms[:, :, None] * p.class_cost[:, None] + (own.wait_ms + p.network_ms)[:, :, None]
    share = load.taken / load.offered.sum(1, keepdims=True)
    shares = np.stack([share, share * (1 - own.errors)], 1)
    lost_ms = ((own.weight * p.lost).sum(1) * p.timeout_ms)[:, None]
    allowed, limit, powers = before.allowed[:, None], p.timeout_ms[:, None, None], p.retries[:, None] + 1
    sent = allowed * before.tries
    once, repeats = np.minimum(own.fan, 1), np.maximum(own.fan, 1)
    valid, lookup_ms = 1 - p.bad_calls[:, None], p.lookup_ms[estate.callers, None]

    a = Answers(cpu_ms, *np.zeros((6, *load.mix.shape)))
    for layer in reversed(estate.layers):
        here, out = layer.services, layer.edges
        callees = estate.callees[out]
        a.below_ms[here] = layer.awaited @ (own.fan[out] * (a.call_ms[callees] + lookup_ms[out]))
        fails = once[out] * (1 - TINY - a.call_succeeds[callees] * valid[out])
        a.survives[here] = np.exp(layer.awaited @ (repeats[out] * np.log1p(-np.maximum(fails, 0))))

        total_ms = own_ms[here] + (a.below_ms[here] + p.class_wait_ms[here])[:, None]
        in_time = within(total_ms, limit[here])
        answered = shares[here] @ in_time
        a.served[here] = served = answered[:, 0] + TINY
        a.sound[here] = answered[:, 1] / served * (1 - own.class_errors[here]) * a.survives[here]

        # The fourth root turns a mean into the mean of times that are cut off at the timeout.
        attempt_ms = (shares[here, :1] @ (total_ms * np.sqrt(np.sqrt(in_time))))[:, 0] + lost_ms[here]
        a.call_ms[here] = sent[here] * attempt_ms
        a.call_succeeds[here] = allowed[here] * (1 - np.abs(1 - served) ** powers[here]) * a.sound[here]
    return a


def within(usual_ms: Array, limit_ms: Array) -> Array:
    """The share of requests that beat a limit. Latency is log-logistic, with a p99 of about three medians."""
    squared = np.square(usual_ms / limit_ms)
    share: Array = 1 / (1 + squared * squared)
    return share
