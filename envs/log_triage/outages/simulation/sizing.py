"""Gives an estate its traffic, and the settings that a careful team would choose for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

import numpy as np

from log_triage.outages.clock import BUCKETS, start_of
from log_triage.outages.levels import Level
from log_triage.outages.simulation.dice import Dice
from log_triage.outages.simulation.estate import CLASSES, ENDPOINTS, SLOTS, TENANTS, Array, Estate
from log_triage.outages.simulation.flow import Conditions, Feedback, solve
from log_triage.outages.simulation.parameters import Parameters

UNLIMITED = 1e9
WORK_MS = {"gateway": (1, 3), "job": (5, 15), "service": (3, 12), "cache": (0.5, 1.5), "database": (4, 12)}
WAIT_MS = {"provider": (25, 60), "cache": (0.3, 1), "database": (2, 6)}
PEAK_RPS = {"gateway": (2000, 5000), "job": (150, 400)}
FLAKY_SHARE = 0.2
"""Of services, those that always refuse a few connections, which retries hide."""
ROOMY_SHARE = 0.15
RUNS_HOT = 1.25
"""A database that is retried eagerly also has less room, so that a storm can feed itself there."""
JOB_HEADROOM = 20
OBJECTIVE_TIMES_USUAL = 4


@dataclass(frozen=True, eq=False)
class Site:
    """An estate on one day, with nothing wrong."""

    estate: Estate
    parameters: Parameters
    feedback: Feedback
    objective_ms: Array
    target_cpu: float
    traffic: Array
    """By bucket, service and class: the share of the peak."""
    jitter: Array
    """By bucket, service and slot."""


def provision(estate: Estate, level: Level, rng: Random) -> Site:
    dice, size = Dice(rng), len(estate.names)
    p = _unlimited(estate, dice)
    fixed = estate.mask["cache"] | estate.mask["database"] | estate.mask["provider"]
    replicas = np.where(fixed, 3, dice.between(3, 6, size).astype(int))
    peak = Conditions(p.peak_rps, np.arange(SLOTS) < replicas[:, None], np.ones((size, SLOTS)))
    feedback = Feedback(
        np.ones((size, CLASSES)), np.ones((size, SLOTS)), np.full((size, CLASSES), 1 / CLASSES), np.ones(size)
    )

    load = solve(estate, p, peak, feedback).load
    used = load.taken[:, 0] * p.work_ms[:, 0] * (load.mix * p.class_cost).sum(1)
    roomy = (dice.between(0, 1, size) < ROOMY_SHARE) | estate.mask["gateway"]
    utilisation = level.utilisation * np.where(roomy, 0.4, dice.between(0.8, 1, size))
    eager = dice.between(0, 1, size) < level.eager
    utilisation *= np.where(eager & estate.mask["database"], RUNS_HOT, 1)
    spare = np.where(estate.mask["job"], JOB_HEADROOM, 1)
    p.cpu_millicores = np.where(estate.mask["provider"], UNLIMITED, rounded(spare * used / utilisation + 10))

    flow = solve(estate, p, peak, feedback)
    hold_ms, entry = flow.feedback.hold_ms[:, 0], np.array(estate.depths) == 0
    p.timeout_ms = np.where(entry, UNLIMITED, rounded(np.maximum(hold_ms * dice.between(7, 12, size), 40)))
    busy = load.taken[:, 0] * hold_ms / 1000
    p.pool_size = np.where(
        estate.mask["provider"], UNLIMITED, rounded(spare * busy * dice.between(8, 14, size) + 8)
    )
    p.rate_limit_rps = rounded(spare * load.offered.sum(1) * dice.between(6, 12, size))
    p.rate_limit_rps[estate.mask["provider"]] = UNLIMITED
    p.retries = np.where(entry, 0.0, np.where(eager, 5.0, 1.0))
    p.breaker_pct = np.where(~entry & (dice.between(0, 1, size) < 0.4), 50.0, 100.0)
    p.min_replicas, p.max_replicas = np.full(size, 3.0), np.where(fixed, 3.0, replicas + 1)
    flaky = ~entry & (dice.between(0, 1, size) < FLAKY_SHARE)
    p.refused += np.where(flaky, dice.between(0.02, 0.035, size), 0)[:, None]

    objective_ms = rounded(hold_ms[estate.gateways] * OBJECTIVE_TIMES_USUAL)
    jitter = 1 + level.jitter * (
        dice.between(-0.6, 0.6, BUCKETS, size, 1) + dice.between(-0.4, 0.4, BUCKETS, size, SLOTS)
    )
    traffic = _daily_shape(dice)[:, None, None] * (
        1 + level.jitter * dice.between(-0.3, 0.3, BUCKETS, int(entry.sum()), CLASSES)
    )
    return Site(estate, p, flow.feedback, objective_ms, level.utilisation + 0.1, traffic, jitter)


def rounded(values: Array) -> Array:
    """Up to two figures, as people write settings."""
    unit = np.maximum(10 ** (np.floor(np.log10(np.maximum(values, 1))) - 1), 1)
    whole: Array = np.ceil(values / unit) * np.round(unit)
    return whole


def _daily_shape(dice: Dice) -> Array:
    """The page comes as traffic climbs, so a fault that is left alone does not pass."""
    minutes_to_peak = dice.between(100, 160, 1) - np.array([start_of(bucket) for bucket in range(BUCKETS)])
    shape: Array = 0.35 + 0.65 * np.cos(np.minimum(minutes_to_peak / 420, 1) * np.pi / 2) ** 2
    return shape


def _unlimited(estate: Estate, dice: Dice) -> Parameters:
    size = len(estate.names)

    def by_kind(ranges: Mapping[str, tuple[float, float]], otherwise: tuple[float, float]) -> Array:
        low, high = np.array([ranges.get(kind, otherwise) for kind in estate.kinds]).T
        return dice.between(low, high, size)

    def each_slot(values: Array | float) -> Array:
        return np.full((size, SLOTS), np.reshape(values, (-1, 1)), float)

    tenants = np.append(dice.between(0.6, 1.4, TENANTS - 1), dice.between(0.6, 0.8, 1))
    mix = np.outer(tenants, np.array([0.45, 0.25, 0.3]) * dice.between(0.8, 1.2, len(ENDPOINTS))).ravel()
    memory_mb, disk_gb = rounded(512 * 2 ** dice.between(0, 4, size)), rounded(dice.between(200, 2000, size))
    ttl_s = rounded(30 * 2 ** dice.between(0, 7, size))
    return Parameters(
        **{
            name: np.full(size, UNLIMITED)
            for name in ("cpu_millicores", "pool_size", "rate_limit_rps", "quota_rps", "timeout_ms")
        },
        **{
            name: np.zeros(size)
            for name in (
                "min_replicas",
                "max_replicas",
                "retries",
                "affinity_pct",
                "lookup_ms",
                "bloat_ms",
                "stray_keys",
            )
        },
        **{name: each_slot(0) for name in ("refused", "lost", "network_ms", "leaked_mb", "leaked_workers")},
        **{name: np.zeros((size, CLASSES)) for name in ("class_wait_ms", "class_errors")},
        **{name: np.zeros(len(estate.edges)) for name in ("extra_calls", "bad_calls")},
        breaker_pct=np.full(size, 100.0),
        memory_mb=memory_mb,
        needed_mb=memory_mb * dice.between(0.3, 0.75, size),
        disk_gb=disk_gb,
        used_gb=disk_gb * dice.between(0.4, 0.9, size) * estate.mask["database"],
        ttl_s=ttl_s,
        reuse_s=ttl_s * dice.between(0.04, 0.1, size),
        warmth=np.ones(size),
        work_ms=each_slot(by_kind(WORK_MS, (0.1, 0.1))),
        wait_ms=each_slot(by_kind(WAIT_MS, (1, 4))),
        errors=each_slot(dice.between(0.0001, 0.012 / (12 + size / 2), size)),
        version=each_slot(np.floor(dice.between(20, 400, size))),
        class_cost=np.tile(dice.between(0.75, 1.25, size, len(ENDPOINTS)), TENANTS),
        peak_rps=by_kind(PEAK_RPS, (0, 0))[:, None] * mix / mix.sum(),
    )
