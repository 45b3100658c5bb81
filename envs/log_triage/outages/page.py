"""The console that a person sees. Its map has no metrics: those still have to be asked for."""

from collections import defaultdict

from log_triage.models import QueryResult
from log_triage.outages.actions import SETTINGS
from log_triage.outages.faults.kinds import up_to
from log_triage.outages.telemetry.store import tables
from log_triage.outages.world import World
from shipgym.core.html import render
from shipgym.core.scene import Scene
from shipgym.viewer.charts import MOST_SERIES, chart
from shipgym.viewer.graph import Node, graph

TIME = "minute"
FEWEST_MINUTES = 3
MOST_CHARTS = 9


def draw(world: World, scene: Scene) -> str:
    estate, seen = world.simulation.estate, scene.seen
    alerting = {alert.partition(":")[0] for alert in seen.active_alerts}
    nodes = [
        Node(name, f"{kind}, alerting" if name in alerting else kind, "sg-bad" * (name in alerting), dialog)
        for name, kind in zip(estate.names, estate.kinds, strict=True)
        for dialog in [f"service-{name}" if scene.live else None]
    ]
    calls = [(estate.names[caller], estate.names[callee]) for caller, callee in estate.edges]
    answered = [each for each in scene.to_show if each.results]
    return render(
        __package__,
        "page.html",
        seen=seen,
        live=scene.live,
        # It never changes, and at 100 services it is most of a report's size.
        graph="" if scene.brief and scene.actions else graph(nodes, calls),
        services=dict(zip(estate.names, estate.kinds, strict=True)),
        calls=calls,
        answers=[
            (each.step_count, [(result, charts(result)) for result in each.results]) for each in answered
        ],
        diagnoses=world.diagnoses,
        tables=tables(),
        kinds=up_to(world.outage.level.tier),
        settings=SETTINGS,
    )


def charts(result: QueryResult) -> list[str]:
    """Of a result by minute, one for each column of numbers. Its columns of text name the lines."""
    if TIME not in result.columns:
        return []
    columns, time = list(zip(*result.rows, strict=True)), result.columns.index(TIME)
    named = [at for at, cells in enumerate(columns) if any(isinstance(cell, str) for cell in cells)]
    lines = [" ".join(str(row[at]) for at in named) for row in result.rows]
    if not lines or time in named or None in columns[time] or len(set(columns[time])) < FEWEST_MINUTES:
        return []
    if len(set(lines)) > MOST_SERIES or len(set(zip(lines, columns[time], strict=True))) < len(lines):
        return []
    drawn = []
    for at, cells in enumerate(columns):
        series = defaultdict(list)
        for line, minute, cell in zip(lines, columns[time], cells, strict=True):
            if cell is not None:
                series[line].append((minute, cell))
        if at not in (time, *named) and len(set(cells) - {None}) > 1:
            drawn.append(chart(result.columns[at], series, TIME))
    return drawn[:MOST_CHARTS]
