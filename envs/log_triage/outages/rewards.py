"""The score: the harm avoided, and the diagnosis. Nothing is paid before the end."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from math import fsum

from log_triage.outages import remedies
from log_triage.outages.clock import BUCKET, BUCKETS, PAGE, SETTLING_BUCKETS, bucket_of
from log_triage.outages.generator import KEPT, Outage
from log_triage.outages.remedies import Remedy
from log_triage.outages.simulation.frames import Outcome
from log_triage.outages.world import Verdict, World
from shipgym.core.rewards import FinalMark, ScoreSheet
from shipgym.errors import Refusal

WEIGHTS = {"harm_avoided": 0.5, "component": 0.2, "kind": 0.2, "onset": 0.1}
STILL_BURNING = 0.3
"""The share of its score that an incident keeps if it is left burning."""
IDLE_REMEDY = 0.6
"""The share that it keeps for each remedy that avoided no harm. Otherwise trying each change would pay."""
USEFUL_FROM = 0.02
"""The share by which the harm must rise without a remedy."""
ONSET_SHARE = 0.2
"""An onset may be out by this share of its age, or by a bucket."""


def verdict(world: World) -> Verdict:
    if world.verdict is None:
        simulation = world.simulation.copy()
        after = [simulation.advance() for _ in range(simulation.bucket, BUCKETS)]
        harm = _harm([*(frame.outcome for frame in world.frames[PAGE:]), *after])
        shares = {"harm_avoided": _harm_avoided(world, harm), **_diagnosed(world)}
        world.verdict = Verdict(shares, _idle_remedies(world, harm), after[SETTLING_BUCKETS].burning)
    return world.verdict


def marks(world: World) -> dict[str, float]:
    shares, idle_remedies, burning = verdict(world)
    kept = IDLE_REMEDY**idle_remedies * (STILL_BURNING if burning else 1)
    return {name: weight * shares[name] * kept for name, weight in WEIGHTS.items()}


def score(world: World) -> float:
    return fsum(marks(world).values())


def score_sheet() -> ScoreSheet:
    return ScoreSheet(**{name: FinalMark(name, marks) for name in WEIGHTS})


def _harm_avoided(world: World, ours: float) -> float:
    outage = world.outage
    if outage.needless or not world.remedies:
        return float(outage.needless and not world.remedies)
    least, most = _harm_range(outage)
    if ours <= least:
        return 1.0
    return (most - ours) / (most - least) if ours < most else 0.0


@lru_cache(maxsize=KEPT)
def _harm_range(outage: Outage) -> tuple[float, float]:
    """Under the oracle, and with nothing done."""
    timetable = dict(enumerate(outage.plan, bucket_of(outage.level.oracle_acts)))
    return harm_under(timetable, outage), harm_under({}, outage)


def _idle_remedies(world: World, harm: float) -> int:
    """Those that can be left out, the last first. Whoever uses no more than the oracle has none."""
    useful = world.remedies
    for bucket in reversed(world.remedies):
        if len(useful) > len(world.outage.plan):
            others = {other: remedy for other, remedy in useful.items() if other != bucket}
            if harm_under(others, world.outage) < (1 + USEFUL_FROM) * harm:
                useful = others
    return len(world.remedies) - len(useful)


def harm_under(timetable: Mapping[int, Remedy], outage: Outage) -> float:
    """From the page on, with these remedies in these buckets."""
    simulation, outcomes = outage.at_page.copy(), []
    for bucket in range(PAGE, BUCKETS):
        if bucket in timetable:
            with suppress(Refusal):  # It may have relied on one that is left out.
                remedies.apply(timetable[bucket], simulation, outage.changes)
        outcomes.append(simulation.advance())
    return _harm(outcomes)


def _harm(outcomes: list[Outcome]) -> float:
    return fsum(float(outcome.harmed_rps.sum()) for outcome in outcomes)


def _diagnosed(world: World) -> dict[str, float]:
    """A kind or an onset counts only with its component, and a diagnosis too many dilutes the rest."""
    faults = {fault.place.component: fault for fault in world.outage.faults}
    pairs = [(given, faults[given.component]) for given in world.diagnoses if given.component in faults]
    right = {
        "component": len(pairs),
        "kind": sum(given.kind == fault.kind.name for given, fault in pairs),
        "onset": sum(
            abs(given.onset - fault.event.minute) <= max(BUCKET, -ONSET_SHARE * fault.event.minute)
            for given, fault in pairs
        ),
    }
    return {name: count / max(len(faults), len(world.diagnoses)) for name, count in right.items()}
