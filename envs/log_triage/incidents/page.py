"""The service graph and the logs that a person sees."""

from typing import Any

from log_triage.incidents.dashboard import Dashboard
from log_triage.models import REMEDIES, LogTriageObservation
from shipgym.core.html import render
from shipgym.core.scene import Scene
from shipgym.viewer.charts import MOST_SERIES, chart
from shipgym.viewer.graph import Node, graph

LOGS_OFFERED = 6
TONES = {"down": "sg-bad", "degraded": "sg-warn", "up": ""}


def board(observation: dict[str, Any]) -> str:
    return draw(Scene([LogTriageObservation.model_validate(observation)]))


def draw(scene: Scene) -> str:
    seen, now = scene.seen, Dashboard(scene.seen)
    nodes = [
        Node(
            name,
            f"{now.slowdown[name]:.1f}x · {now.errors[name]:.0%} · "
            + (service.audience or service.owner.removesuffix("-team")),
            TONES[seen.system_state[name].status],
            f"service-{name}" if scene.live else None,
        )
        for name, service in now.services.items()
    ]
    return render(
        __package__,
        "page.html",
        seen=seen,
        live=scene.live,
        graph=graph(nodes, [(service.name, callee) for service in seen.services for callee in service.calls]),
        charts=_charts(scene),
        logged=[each for each in scene.to_show if each.logs],
        remedies=REMEDIES,
    )


def _charts(scene: Scene) -> list[str]:
    """Of the services that have been worst, once there is more than a minute to draw."""
    minutes = {seen.time_elapsed_seconds // 60: Dashboard(seen) for seen in scene.observations}
    if len(minutes) < 2:
        return []
    names = sorted(
        scene.seen.system_state, key=lambda name: -max(_trouble(each, name) for each in minutes.values())
    )[:MOST_SERIES]
    slow = {name: [(at, round(each.slowdown[name], 1)) for at, each in minutes.items()] for name in names}
    failing = {name: [(at, round(100 * each.errors[name])) for at, each in minutes.items()] for name in names}
    return [chart("Latency, against usual", slow, "minute"), chart("Errors, in percent", failing, "minute")]


def _trouble(dashboard: Dashboard, name: str) -> float:
    return dashboard.slowdown[name] + 10 * dashboard.errors[name]


def offers(observation: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    seen = LogTriageObservation.model_validate(observation)
    dashboard = Dashboard(seen)
    worst = sorted(dashboard.inner, key=lambda name: -_trouble(dashboard, name))
    # Those that end the episode come first, so that they never move.
    found = [("Resolve", "resolve", "resolved"), ("False alarm", "ignore", "noise")]
    found.append(("Traces", "request_more_logs", "all"))
    found += [(f"Logs of {name}", "request_more_logs", name) for name in sorted(worst[:LOGS_OFFERED])]
    if seen.root_cause is None and seen.inspected and seen.inspected[-1] != "all":
        found.append((f"Blame {seen.inspected[-1]}", "identify_root_cause", seen.inspected[-1]))
    if seen.root_cause and (owner := dashboard.services[seen.root_cause].owner) not in seen.paged:
        found.append((f"Page {owner}", "escalate", owner))
    if seen.severity is None:
        found += [(severity, "classify_severity", severity) for severity in ("P1", "P2", "P3")]
    return [(label, {"action_type": action_type, "value": value}) for label, action_type, value in found]
