"""Looks at what shows each fault, and then plays the plan that the generator proved."""

from log_triage.outages.clock import LOOK_MINUTES, ORACLE_ACTS
from log_triage.outages.generator import generate
from log_triage.outages.policies.console import act, applying
from log_triage.outages.telemetry import queries
from shipgym.core.policies import Policy
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings


def oracle(draw: Draw, settings: Settings) -> Policy:
    outage = generate(draw)
    looks = [
        act("overview"),
        *(act("query", sql=queries.showing(f, outage.site.estate)) for f in outage.faults),
    ]
    actions = iter(
        [
            *looks,
            act("wait", number=ORACLE_ACTS - LOOK_MINUTES * len(looks)),
            *map(applying, outage.plan),
            *(
                act("diagnose", target=f.place.component, kind=f.kind.name, onset=f.event.minute)
                for f in outage.faults
            ),
            act("resolve"),
        ]
    )
    return lambda seen: next(actions)
