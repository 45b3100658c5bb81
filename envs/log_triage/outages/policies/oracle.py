"""Looks at what shows each fault, if its level leaves time, and plays the plan that the generator proved."""

from log_triage.outages.generator import generate
from log_triage.outages.policies.console import act, applying
from log_triage.outages.telemetry import queries
from shipgym.core.policies import Policy
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings


def oracle(draw: Draw, settings: Settings) -> Policy:
    outage = generate(draw)
    level = outage.level
    looks = [act("query", sql=queries.showing(fault, outage.site.estate)) for fault in outage.faults]
    looks = [*looks, act("overview")][: level.oracle_acts // level.look_minutes]
    spare = level.oracle_acts - level.look_minutes * len(looks)
    actions = iter(
        [
            *looks,
            *([act("wait", number=spare)] if spare else []),
            *map(applying, outage.plan),
            *(
                act("diagnose", target=f.place.component, kind=f.kind.name, onset=f.event.minute)
                for f in outage.faults
            ),
            act("resolve"),
        ]
    )
    return lambda seen: next(actions)
