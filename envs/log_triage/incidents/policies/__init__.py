"""The baselines: oracle, expert, random and the shortcuts."""

from log_triage.incidents.generator import generate
from log_triage.incidents.policies.choices import choices
from log_triage.incidents.policies.expert import act, expert, handle
from log_triage.incidents.policies.shortcuts import SHORTCUTS
from shipgym.core.policies import Baselines, Policy, picking_evenly, scripted
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings


def oracle(draw: Draw, settings: Settings) -> Policy:
    """It reads the faulty service's logs first, so that its transcripts show the evidence."""
    cause = generate(draw).cause
    actions = [act("request_more_logs", cause.service.name if cause else "all")]
    actions += (
        handle(cause.service.name, cause.fault.cures[0], cause.severity, cause.team)
        if cause
        else [act("ignore")]
    )
    return lambda seen: actions[seen.step_count]


BASELINES = Baselines(oracle, scripted(expert), picking_evenly(choices), SHORTCUTS)
