"""What each action does, and how long it takes."""

from log_triage.models import QueryResult
from log_triage.outages import remedies
from log_triage.outages.actions import LOOKS, MOST_REMEDIES, REMEDIES, OutageAction
from log_triage.outages.clock import BUCKET, LAST_CALL, bucket_of
from log_triage.outages.faults.kinds import up_to
from log_triage.outages.remedies import Remedy
from log_triage.outages.simulation.estate import ZONES
from log_triage.outages.telemetry import queries
from log_triage.outages.world import Diagnosis, World
from shipgym.errors import Refusal


def play(world: World, action: OutageAction) -> None:
    verb, target = action.action_type, (action.target or "").strip().lower()
    results, feedback, minutes = [], "", 0
    if verb in LOOKS:
        results, minutes = _look(world, verb, target, action.sql or ""), world.outage.level.look_minutes
    elif verb in REMEDIES:
        feedback, minutes = f"Applied {_remedy(world, action, target)}.", BUCKET
    elif verb == "wait":
        minutes = action.number or 0
    elif verb == "diagnose":
        _diagnose(world, Diagnosis(target, (action.kind or "").strip().lower(), action.onset or 0))
        feedback = "Your diagnosis is recorded."
    else:
        world.closed = world.over = True
    world.results, world.feedback = results, feedback
    _pass(world, minutes)


def forfeit(world: World) -> None:
    world.results, world.feedback = [], ""
    _pass(world, world.outage.level.look_minutes)


def _pass(world: World, minutes: int) -> None:
    world.steps, world.minute = world.steps + 1, min(world.minute + minutes, LAST_CALL)
    while world.simulation.bucket < bucket_of(world.minute):
        world.frames.append(world.simulation.record())
    world.over |= world.minute == LAST_CALL


def _look(world: World, verb: str, target: str, sql: str) -> list[QueryResult]:
    if verb == "query":
        return [world.store.query(sql)]
    if verb == "overview":
        target = ""
    elif target or verb != "list_changes":
        remedies.service_named(world.simulation, target, *world.simulation.estate.kinds)
    return [
        world.store.query(text, title) for title, text in queries.of_look(verb, target, world.minute).items()
    ]


def _remedy(world: World, action: OutageAction, target: str) -> Remedy:
    if len(world.remedies) == MOST_REMEDIES:
        raise Refusal(f"You have used your {MOST_REMEDIES} remedies.")
    fields = REMEDIES[action.action_type].required
    setting = (action.setting or "").strip().lower() if "setting" in fields else None
    remedy = Remedy(action.action_type, target, setting, action.number if "number" in fields else None)
    remedies.apply(remedy, world.simulation, world.outage.changes)
    world.remedies[world.simulation.bucket] = remedy
    return remedy


def _diagnose(world: World, diagnosis: Diagnosis) -> None:
    estate, level = world.simulation.estate, world.outage.level
    if len(world.diagnoses) == level.most_faults:
        raise Refusal("You have given all the diagnoses that you may.")
    if diagnosis.component not in (*estate.names, *estate.hosts, *ZONES, *estate.tenants):
        raise Refusal(f"There is no service, host, zone or tenant {diagnosis.component[:40]!r}.")
    if diagnosis.kind not in (valid := [kind.name for kind in up_to(level.tier)]):
        raise Refusal(f"The kinds are: {', '.join(valid)}.")
    if any(earlier.component == diagnosis.component for earlier in world.diagnoses):
        raise Refusal(f"You have named {diagnosis.component} already, and no component has two faults.")
    world.diagnoses.append(diagnosis)
