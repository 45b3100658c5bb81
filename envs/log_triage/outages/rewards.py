"""The score: the harm avoided, and the diagnosis. Nothing is paid before the end."""

from collections.abc import Sequence
from math import fsum

from log_triage.outages import plans
from log_triage.outages.clock import BUCKET, BUCKETS, PAGE, SETTLING_BUCKETS
from log_triage.outages.generator import Outage
from log_triage.outages.remedies import Remedy
from log_triage.outages.simulation.engine import Simulation
from log_triage.outages.simulation.frames import Outcome
from log_triage.outages.world import Verdict, World
from shipgym.core.rewards import RewardPart, ScoreSheet

WEIGHTS = {"harm_avoided": 0.5, "component": 0.2, "kind": 0.2, "onset": 0.1}
STILL_BURNING = 0.3
"""The share of its score that an incident keeps if it is left burning."""
ONSET_SHARE = 0.2
"""An onset may be out by this share of its age, or by a bucket."""


def verdict(world: World) -> Verdict:
    if world.verdict is None:
        after = _to_the_end(world.simulation.copy())
        outcomes = [*(frame.outcome for frame in world.frames[PAGE:]), *after]
        shares = {"harm_avoided": _harm_avoided(world, outcomes), **_diagnosed(world)}
        world.verdict = Verdict(shares, after[SETTLING_BUCKETS].burning)
    return world.verdict


def marks(world: World) -> dict[str, float]:
    shares, burning = verdict(world)
    return {
        name: weight * shares[name] * (STILL_BURNING if burning else 1) for name, weight in WEIGHTS.items()
    }


def score(world: World) -> float:
    return fsum(marks(world).values())


class Mark(RewardPart[World]):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def earned(self, world: World) -> float:
        return marks(world)[self.name] if world.over else 0.0


def score_sheet() -> ScoreSheet:
    return ScoreSheet(**{name: Mark(name) for name in WEIGHTS})


def _harm_avoided(world: World, outcomes: Sequence[Outcome]) -> float:
    if world.outage.needless or not world.remedies:
        return float(world.outage.needless and not world.remedies)
    ours, least = _harm(outcomes), harm_under(world.outage.plan, world.outage)
    if ours <= least:
        return 1.0
    most = harm_under([], world.outage)
    return (most - ours) / (most - least) if ours < most else 0.0


def harm_under(plan: Sequence[Remedy], outage: Outage) -> float:
    """From the page on, with the oracle's timing."""
    simulation = outage.at_page.copy()
    waited = plans.wait_for_oracle(simulation)
    return _harm([*waited, *plans.carry_out(plan, simulation, outage.changes), *_to_the_end(simulation)])


def _to_the_end(simulation: Simulation) -> list[Outcome]:
    return [simulation.advance() for _ in range(simulation.bucket, BUCKETS)]


def _harm(outcomes: Sequence[Outcome]) -> float:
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
