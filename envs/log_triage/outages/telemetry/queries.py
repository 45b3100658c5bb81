"""The queries that we write: those of the plain verbs, and the one that shows each fault."""

import re

from log_triage.outages.clock import BUCKET, bucket_of, start_of
from log_triage.outages.faults.planting import Fault
from log_triage.outages.simulation.estate import Estate
from shipgym.core.data import read_data

ALERTING = (-15, -5)
"""Every fault shows in some of these buckets."""


def of_look(verb: str, target: str, minute: int) -> dict[str, str]:
    """By title."""
    now = start_of(bucket_of(minute)) - BUCKET
    return {
        title: _bound(sql, it=target, now=now)
        for title, sql in read_data(__package__, "looks.yaml")[verb].items()
    }


def showing(fault: Fault, estate: Estate) -> str:
    """One value, before the fault and under it."""
    sign, began = (
        read_data(__package__, "signs.yaml")[fault.kind.sign],
        start_of(bucket_of(fault.event.minute)),
    )
    mean = "total" if sign.get("counted") else "avg"
    before = f"minute BETWEEN {began - 3 * BUCKET} AND {began - BUCKET}"
    by, grouped = (f"{sign['by']}, ", f" GROUP BY {sign['by']}") if "by" in sign else ("", "")
    sql = (
        f"SELECT {by}{mean}(value) FILTER (WHERE {before}) AS before, "
        f"{mean}(value) FILTER (WHERE minute BETWEEN {ALERTING[0]} AND {ALERTING[1]}) AS after "
        f"FROM (SELECT minute, {by}{sign['value']} AS value FROM {sign['rows']}){grouped}"
    )
    place = fault.place
    return _bound(
        sql,
        it=place.component,
        partner=place.component if place.partner is None else estate.names[place.partner],
    )


def _bound(sql: str, **values: str | int) -> str:
    """As text, so that it can be shown and run again. The values are our own names and numbers."""
    return re.sub(r":(\w+)", lambda found: repr(values[found[1]]), sql)
