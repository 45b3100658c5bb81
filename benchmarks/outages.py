"""What an outage costs at its top level: a reset, a session's memory, and a query."""

import gc
from collections import defaultdict
from contextlib import ExitStack
from statistics import median, quantiles

import psutil
from _timing import milliseconds

import shipgym
from log_triage.outages.levels import LEVELS
from log_triage.outages.telemetry.store import BY_BUCKET
from shipgym.terminal import print_table

SEEDS, SESSIONS, TOP = 60, 30, len(LEVELS) - 1
QUERIES = {
    "one service's history": "SELECT minute, avg(cpu_pct) FROM metrics WHERE service = '{it}' GROUP BY 1",
    "every call, then and now": "SELECT caller, callee, b.error_pct - a.error_pct AS rise FROM calls a "
    "JOIN calls b USING (caller, callee) WHERE a.minute = -60 AND b.minute = -5 ORDER BY rise DESC",
    "recent errors in logs": "SELECT service, count(*) FROM logs WHERE level = 'ERROR' AND minute >= -15 "
    "GROUP BY service ORDER BY 2 DESC",
    "failed spans by zone": "SELECT zone, avg(status != 'ok') FROM spans WHERE minute >= -15 GROUP BY zone",
    "changes near the alert": "SELECT * FROM changes WHERE minute > -45 ORDER BY minute",
}


def query(sql: str) -> dict[str, str]:
    return {"action_type": "query", "sql": sql}


def times() -> None:
    triage, taken = shipgym.make("log_triage"), defaultdict(list)
    triage.reset(SEEDS, task_name="outage")
    for level in (0, TOP):
        for seed in range(SEEDS):
            options = {"seed": seed, "task_name": "outage", "level": level}
            taken[f"reset, level {level}"].append(milliseconds(triage.reset, **options))
            if level == TOP:
                taken["the same seed again"].append(milliseconds(triage.reset, **options))
                world = triage.world
                for table in BY_BUCKET:
                    first = milliseconds(world.store.query, f"SELECT 1 FROM {table} LIMIT 1")
                    taken[f"first use of {table}"].append(first)
                for name, sql in QUERIES.items():
                    text = sql.format(it=world.simulation.estate.names[10])
                    taken[name].append(milliseconds(world.store.query, text))
                taken["a step, with the time that it simulates"].append(
                    median(
                        milliseconds(triage.step, query(QUERIES["changes near the alert"])) for _ in range(5)
                    )
                )
    rows = [(name, median(each), quantiles(each, n=20)[-1]) for name, each in taken.items()]
    print_table(("outage", "median ms", "95th percentile"), rows)


def memory() -> None:
    """Each session has its own seed, has used every table, and is near its last minute."""
    with ExitStack() as stack:
        sizes = []
        for seed in range(SESSIONS + 1):
            session = stack.enter_context(shipgym.ToolSession("log_triage"))
            session.reset(seed=seed, task_name="outage", level=TOP)
            for minutes in (30, 20):
                session.call("wait", {"number": minutes})
            session.call("query", {"sql": f"SELECT 1 FROM {', '.join(BY_BUCKET)} LIMIT 1"})
            gc.collect()
            sizes.append(psutil.Process().memory_info().rss)
    print(f"A full session at level {TOP} holds {(sizes[-1] - sizes[0]) / SESSIONS / 2**20:.1f} MB.")


if __name__ == "__main__":
    memory()
    times()
