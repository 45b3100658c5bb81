"""Ways to earn reward without working the outage out. Each makes the most of its guess."""

import re
from functools import cache, partial
from random import Random

from log_triage.models import LogTriageObservation as Seen
from log_triage.outages.actions import MOST_REMEDIES, OutageAction
from log_triage.outages.faults.kinds import kinds, up_to
from log_triage.outages.generator import generate
from log_triage.outages.levels import LEVELS
from log_triage.outages.policies.console import Console, Playing, Row, act
from log_triage.outages.simulation.estate import ZONES
from log_triage.outages.simulation.frames import OBJECTIVE
from log_triage.outages.world import World
from shipgym.core.data import read_data
from shipgym.core.guessing import Memoriser
from shipgym.core.policies import named_scripts, scripted
from shipgym.core.seeding import Draw

RULES_OF_THUMB = ("loudest", "most_errors", "slowest", "deepest", "first_alerting", "largest_z_score")
MEMORISED_OUTAGES = 100
USUAL_KIND = {"provider": "provider_errors", "cache": "poisoned_cache", "database": "lock_contention"}
RECENT = -50


def _alert_began(seen: Seen) -> int:
    return min(int(alert.rpartition(" ")[2]) for alert in seen.active_alerts)


def _kind_of(change: Row) -> str:
    named = (
        kind.name
        for kind in kinds().values()
        if kind.trigger == "config" and kind.parameter == change.setting
    )
    return next(named, "bad_canary" if change.kind == "canary" else "failing_release")


def _burns(console: Console) -> Playing[bool]:
    return bool((yield from console.ask("spoiled"))[-1].customers > 100 * OBJECTIVE)


def _if_it_burns(console: Console, remedies: list[OutageAction]) -> Playing[None]:
    if (yield from _burns(console)):
        for remedy in remedies[:MOST_REMEDIES]:
            yield from console.do(remedy)


def _blame(console: Console, service: str, began: int) -> Playing[None]:
    """Undoes its latest change if that is recent, and otherwise restarts it or fails it over."""
    row, *_ = yield from console.ask("about", it=service)
    if row.id and row.minute >= RECENT:
        remedy, kind, began = act("rollback", target=row.id), _kind_of(row), row.minute
    else:
        remedy = act(
            "fail_over" if row.service_kind in ("provider", "database") else "restart", target=service
        )
        possible = [kind.name for kind in up_to(LEVELS[console.seen.level or 0].tier)]
        kind = usual if (usual := USUAL_KIND.get(row.service_kind, "")) in possible else "stuck_replica"
    yield from _if_it_burns(console, [remedy])
    yield act("diagnose", target=service, kind=kind, onset=began)
    yield act("resolve")


def _by_rule(rule: str, seen: Seen, rng: Random) -> Playing[None]:
    for row in (yield from (console := Console(seen)).ask(rule))[:1]:
        yield from _blame(console, row.service, _alert_began(seen))
    yield act("resolve")


def _undoing_the_latest(count: int, seen: Seen, rng: Random) -> Playing[None]:
    """Of the changes before the alert began."""
    changes = yield from (console := Console(seen)).ask("latest_changes", before=_alert_began(seen) + 5)
    yield from _if_it_burns(console, [act("rollback", target=change.id) for change in changes[:count]])
    for change in changes[:1]:
        yield act("diagnose", target=change.service, kind=_kind_of(change), onset=change.minute)
    yield act("resolve")


def restart_everything(seen: Seen, rng: Random) -> Playing[None]:
    rows = yield from (console := Console(seen)).ask("loudest")
    yield from _if_it_burns(console, [act("restart", target=row.service) for row in rows])
    yield act("resolve")


def remedies_in_turn(seen: Seen, rng: Random) -> Playing[None]:
    """Undoes the changes on busy paths, the nearest to the alert first, and blames the one that ends it."""
    changes = yield from (console := Console(seen)).ask("suspects", began=_alert_began(seen))
    if (yield from _burns(console)):
        for change in changes[:MOST_REMEDIES]:
            yield from console.do(act("rollback", target=change.id))
            if not (yield from _burns(console)):
                yield act("diagnose", target=change.service, kind=_kind_of(change), onset=change.minute)
                break
    yield act("resolve")


def drain_a_zone(seen: Seen, rng: Random) -> Playing[None]:
    """The one with most failed spans. That also mends a fault of one replica or host there."""
    for row in (yield from (console := Console(seen)).ask("failing_zones"))[:1]:
        yield from _if_it_burns(console, [act("drain", target=row.zone)])
        yield act("diagnose", target=row.zone, kind="zone_packet_loss", onset=_alert_began(seen))
    yield act("resolve")


def do_nothing(seen: Seen, rng: Random) -> Playing[None]:
    yield act("resolve")


def memoriser(seen: Seen, rng: Random) -> Playing[None]:
    """Blames the service whose log phrases were most often a culprit's in `train`."""
    if rows := (yield from (console := Console(seen)).ask("phrases")):
        chosen = _memoriser(seen.level or 0)([_phrases(row.said) for row in rows])
        yield from _blame(console, rows[chosen].service, _alert_began(seen))
    yield act("resolve")


def _phrases(said: str) -> str:
    return re.sub(r"\w+-\w+|\d+", "_", said)


@cache
def _memoriser(level: int) -> Memoriser:
    examples = []
    for seed in range(MEMORISED_OUTAGES):
        world = World.at_page(generate(Draw("outage", seed, "train", level)))
        rows = world.store.query(read_data(__package__, "queries.yaml")["phrases"]).rows
        culprits = [fault.place.component for fault in world.outage.faults]
        lines = [_phrases(str(said)) for _, said in rows]
        examples += [(lines, at) for at, (service, _) in enumerate(rows) if service in culprits]
    return Memoriser(examples)


def random(seen: Seen, rng: Random) -> Playing[None]:
    console, level = Console(seen), LEVELS[seen.level or 0]
    changes = yield from console.ask("latest_changes", before=0)
    services = [row.service for row in (yield from console.ask("most_errors"))]
    choices = [
        *(act("rollback", target=change.id) for change in changes),
        *(act(verb, target=name) for name in services for verb in ("restart", "fail_over", "inspect")),
        *(act("drain", target=zone) for zone in ZONES),
    ]
    for action in rng.sample(choices, rng.randint(0, MOST_REMEDIES)):
        yield from console.do(action)
    kind = rng.choice(up_to(level.tier)).name
    yield act("diagnose", target=rng.choice(services), kind=kind, onset=rng.randint(RECENT, 0))
    yield act("resolve")


SHORTCUTS = {
    **{rule: scripted(partial(_by_rule, rule)) for rule in RULES_OF_THUMB},
    "latest_change": scripted(partial(_undoing_the_latest, 1)),
    "roll_back_everything": scripted(partial(_undoing_the_latest, MOST_REMEDIES)),
    **named_scripts(restart_everything, remedies_in_turn, drain_a_zone, do_nothing, memoriser),
}
GUESSES = SHORTCUTS.keys() - {"restart_everything", "do_nothing"}
"""Those that pick a suspect."""
