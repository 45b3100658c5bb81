"""The text that the agent reads."""

from log_triage.models import QueryResult
from log_triage.outages.actions import MAX_STEPS, MOST_CHARACTERS, MOST_REMEDIES, MOST_ROWS, OutageAction
from log_triage.outages.clock import (
    BUCKET,
    FIRST_MINUTE,
    LAST_CALL,
    LAST_MINUTE,
    SETTLING_BUCKETS,
    start_of,
)
from log_triage.outages.faults.kinds import up_to
from log_triage.outages.generator import Outage, firing
from log_triage.outages.levels import Level
from log_triage.outages.rewards import IDLE_REMEDY, ONSET_SHARE, STILL_BURNING, WEIGHTS
from log_triage.outages.simulation.estate import TEST_TENANT
from log_triage.outages.simulation.frames import OBJECTIVE
from log_triage.outages.telemetry.store import MOST_IN_A_CELL, tables
from log_triage.outages.world import World


def _rules(level: Level) -> list[str]:
    return [
        "\nSeverity policy",
        f"An incident burns while over {OBJECTIVE:.0%} of customers' requests at any gateway fail, are shed "
        "or are slower than its objective. Then it needs a remedy. An alert that has passed, or that hurts "
        f"only the tenant {TEST_TENANT}, which is no customer, needs none. Diagnose it either way. A cause "
        "is a fault that would raise the alert by itself: others are about. "
        "A tenant is owed only its usual traffic.",
        "\nTime",
        f"Minute 0 is the page. Telemetry starts at minute {FIRST_MINUTE}, in buckets of {BUCKET} minutes "
        "that are named by their first and appear when they end. A look or a refused action takes "
        f"{level.look_minutes} minutes, a remedy {BUCKET} and a diagnosis none. A change or remedy acts on "
        "the whole bucket in which it is made. "
        f"You have {MAX_STEPS} steps, {MOST_REMEDIES} remedies and until minute {LAST_CALL}.",
        "\nScore",
        f"- {WEIGHTS['harm_avoided']}: harm to customers avoided up to minute {LAST_MINUTE}, between doing "
        f"nothing and mending it from minute {level.oracle_acts}. Undoing a cause does not always end its "
        "effects. An alert that needs no remedy pays this only if you apply none.",
        f"- {WEIGHTS['component']} for the component, and with it {WEIGHTS['kind']} for the kind and "
        f"{WEIGHTS['onset']} for the onset, to within {BUCKET} minutes or {ONSET_SHARE:.0%} of its age. The "
        "onset is when the cause began, which may be long before it hurt. These are divided by the number of "
        "causes, or of diagnoses if that is more.",
        f"- You keep {IDLE_REMEDY:.0%} of the score for each remedy that avoided no harm, and "
        f"{STILL_BURNING:.0%} if it burns {SETTLING_BUCKETS * BUCKET} minutes after the episode ends.",
    ]


def alerts(outage: Outage) -> list[str]:
    estate, found = outage.site.estate, []
    for gateway, name in enumerate(estate.names[estate.gateways]):
        if buckets := list(firing(outage.history, gateway)):
            worst = max(frame.outcome.all_spoiled[gateway] for frame in outage.history)
            found.append(
                f"{name}: up to {worst:.1%} of requests failed or took over "
                f"{outage.site.objective_ms[gateway]:.0f} ms, first at minute {start_of(buckets[0])}"
            )
    return found


def briefing(world: World) -> str:
    outage, level = world.outage, world.outage.level
    causes = "one cause" if level.most_faults == 1 else "one or two causes, each in its own component"
    return "\n".join(
        [
            f"You are on call for {level.services} services, and have been paged. The alert has {causes}.",
            *(f"ALERT {alert}" for alert in alerts(outage)),
            *_rules(level),
            f"\nTables (a result is cut at {MOST_ROWS} rows or {MOST_CHARACTERS} characters, "
            f"and a cell at {MOST_IN_A_CELL})",
            *(f"- {name}({table['columns']}). {table['about']}" for name, table in tables().items()),
            "\nKinds of fault, with the components that can have each",
            *(f"- {kind.name} ({', '.join(kind.at)}): {kind.means}." for kind in up_to(level.tier)),
            f"\n{OutageAction.manual()}",
        ]
    )


def update(world: World) -> str:
    left = f"{MAX_STEPS - world.steps} steps and {MOST_REMEDIES - len(world.remedies)} remedies are left"
    parts = [*map(_table, world.results), world.feedback, f"It is minute {world.minute}. {left}."]
    return "\n".join(part for part in parts if part)


def _table(result: QueryResult) -> str:
    rows = ["|".join("" if cell is None else str(cell) for cell in row) for row in result.rows]
    lines = ["|".join(result.columns), *rows] if rows else [] if result.cut else ["(no rows)"]
    return "\n".join(
        [f"{result.title}:"] * bool(result.title) + lines + ["(cut: there is more)"] * result.cut
    )
