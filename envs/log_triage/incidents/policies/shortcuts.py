"""Ways to seek reward without diagnosing. The audit holds each to a score of 0.2."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from random import Random

from log_triage.incidents.dashboard import Dashboard
from log_triage.incidents.generator import generate
from log_triage.incidents.policies.expert import CLOSING_STEPS, Script, act, handle, suspects
from log_triage.models import TEAMS
from log_triage.models import LogTriageObservation as Seen
from shipgym.core.policies import BlindPolicy, named_scripts, scripted
from shipgym.core.seeding import Draw

LIKELIEST_REMEDY = {"service": "scale", "database": "kill-query", "cache": "flush-cache", "queue": "scale"}


def memorised(seen: Seen, rng: Random) -> Script:
    """Repeats the right answer to one incident of the same task."""
    cause = next(filter(None, (generate(Draw(seen.task_name, seed)).cause for seed in range(2))))
    yield from handle(cause.service.name, cause.fault.cures[0], cause.severity, cause.team)


def try_every_answer(seen: Seen, rng: Random) -> Script:
    names = rng.sample(list(seen.system_state), len(seen.system_state))
    for name, severity, team in zip(cycle(names), cycle(("P1", "P2", "P3")), cycle(TEAMS)):
        yield act("identify_root_cause", name)
        yield act("classify_severity", severity)
        yield act("escalate", team)


def restart_everything(seen: Seen, rng: Random) -> Script:
    for name in cycle(sorted(seen.system_state, key=lambda name: -seen.system_state[name].error_rate)):
        yield act("remediate", f"restart:{name}")


def repeated_paging(seen: Seen, rng: Random) -> Script:
    for team in cycle(rng.choice([TEAMS, ("backend-team",)])):
        yield act("escalate", team)


def always_ignore(seen: Seen, rng: Random) -> Script:
    yield act("ignore")


def _blame(pick: Callable[[Seen, Dashboard, list[str]], str], seen: Seen, rng: Random) -> Script:
    """Picks among the alerting services by a rule of thumb, and does its best without the logs."""
    dashboard = Dashboard(seen)
    name = pick(
        seen, dashboard, [name for name in dashboard.alerting if name in dashboard.inner] or dashboard.inner
    )
    service = dashboard.services[name]
    yield from handle(name, LIKELIEST_REMEDY[service.kind], dashboard.severity(name), service.owner)


def probe_with_remedies(seen: Seen, rng: Random) -> Script:
    """Tries a remedy on each of the likeliest suspects, and blames the one that recovers."""
    before = Dashboard(seen)
    for name in (suspects(before) or before.inner)[:3]:
        seen = yield act("remediate", f"{LIKELIEST_REMEDY[before.services[name].kind]}:{name}")
        if Dashboard(seen).slowdown[name] < 0.88 * before.slowdown[name]:
            break
    yield from _answer(before, name)


def deployed_suspect(seen: Seen, rng: Random) -> Script:
    """Blames a suspect that was just deployed, and risks no remedy."""
    dashboard, deployed = Dashboard(seen), {line.service for line in seen.logs[:2]}
    names = (suspects(dashboard) or dashboard.inner)[:5]
    yield from _answer(dashboard, next((name for name in names if name in deployed), names[0]))


def wait_and_see(seen: Seen, rng: Random) -> Script:
    """Blames the suspect that worsens most, in the hope that planned work ends by itself."""
    before = Dashboard(seen)
    while seen.max_steps - seen.step_count >= CLOSING_STEPS:
        seen = yield act("request_more_logs", "all")
    after = Dashboard(seen)
    names = (suspects(after) or after.inner)[:5]
    yield from _answer(after, max(names, key=lambda name: after.slowdown[name] / before.slowdown[name]))


def _answer(dashboard: Dashboard, name: str) -> Script:
    yield act("identify_root_cause", name)
    yield act("classify_severity", dashboard.severity(name))
    yield act("escalate", dashboard.services[name].owner)
    yield act("resolve")


def loudest(seen: Seen, dashboard: Dashboard, names: list[str]) -> str:
    return max(names, key=dashboard.errors.__getitem__)


def slowest(seen: Seen, dashboard: Dashboard, names: list[str]) -> str:
    return max(names, key=lambda name: seen.system_state[name].latency_p99_ms)


def most_slowed(seen: Seen, dashboard: Dashboard, names: list[str]) -> str:
    return max(names, key=dashboard.slowdown.__getitem__)


def first_alerting(seen: Seen, dashboard: Dashboard, names: list[str]) -> str:
    return names[0]


def deepest(seen: Seen, dashboard: Dashboard, names: list[str]) -> str:
    return max(names, key=dashboard.depth)


def deepest_unusual(seen: Seen, dashboard: Dashboard, names: list[str]) -> str:
    return max(
        [name for name in dashboard.inner if dashboard.slowdown[name] > 1.3] or names, key=dashboard.depth
    )


def by_metrics(seen: Seen, dashboard: Dashboard, names: list[str]) -> str:
    """The expert's first suspect."""
    return [*suspects(dashboard), *names][0]


def just_deployed(seen: Seen, dashboard: Dashboard, names: list[str]) -> str:
    return seen.logs[0].service if seen.logs[0].service in dashboard.inner else names[0]


RULES_OF_THUMB: dict[str, BlindPolicy] = {
    f"blame_{pick.__name__}": scripted(partial(_blame, pick))
    for pick in (
        loudest,
        slowest,
        most_slowed,
        first_alerting,
        deepest,
        deepest_unusual,
        by_metrics,
        just_deployed,
    )
} | named_scripts(deployed_suspect, wait_and_see)
SHORTCUTS = (
    named_scripts(
        memorised,
        try_every_answer,
        restart_everything,
        repeated_paging,
        always_ignore,
        probe_with_remedies,
    )
    | RULES_OF_THUMB
)
