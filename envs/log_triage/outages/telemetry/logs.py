"""Log lines, sampled from each bucket's rates.

A line tells of one request's symptom. Nothing here knows the fault, so no wording can give it away.
"""

from collections.abc import Iterator
from functools import cache
from math import log1p

import numpy as np

from log_triage.outages.clock import start_of
from log_triage.outages.simulation.estate import CLASSES, SLOTS, Array
from log_triage.outages.simulation.flow import TINY
from log_triage.outages.telemetry.source import Row, Source
from shipgym.core.data import read_data
from shipgym.core.seeding import Split

IDS_IN_A_BUCKET = 10_000
CHATTER_LINES = 0.5
LINES_AT_LEAST = 0.1
RARE = 0.004
"""Lines grow with the logarithm of a symptom's share over this, as if repeats were limited."""
LEVEL_OF = {"chatter": "INFO", "nuisance": "ERROR", "failed": "ERROR", "call_failed": "ERROR"}
"""The others are warnings."""


@cache
def wordings(symptom: str, split: Split) -> list[str]:
    listed = read_data(__package__, "wordings.yaml")[symptom]
    return [*listed["always"], *(listed["test_only"] if split == "test" else ())]


def logs(source: Source, bucket: int) -> Iterator[Row]:
    estate, frame, rng = source.estate, source.frames[bucket], source.rng("logs", bucket)
    number = (bucket + 1) * IDS_IN_A_BUCKET
    for symptom, service, callee, lines, by_slot, by_class in _symptoms(source, bucket):
        for _ in range(int(lines + rng.random())):
            (slot,) = rng.choices(range(SLOTS), (by_slot + TINY * TINY).tolist())
            (kind,) = rng.choices(range(CLASSES), (by_class + TINY * TINY).tolist())
            message = rng.choice(wordings(symptom, source.outage.draw.split)).format(
                callee=estate.names[callee],
                timeout=int(frame.service["timeout_ms"][callee]),
                ms=round(float(frame.replica["latency_ms"][service, slot]) * rng.uniform(0.5, 2)),
                count=rng.randint(2, 90),
            )
            number += 1
            level = LEVEL_OF.get(symptom, "WARN")
            yield (
                number,
                start_of(bucket),
                estate.names[service],
                slot,
                level,
                *source.classes[kind],
                message,
            )


def _symptoms(source: Source, bucket: int) -> Iterator[tuple[str, int, int, float, Array, Array]]:
    """Each with who logs it, whom it is about, its mean number of lines, and where they fall."""
    estate, frame = source.estate, source.frames[bucket]
    r, mix, weight = frame.replica, frame.by_class["mix"], frame.replica["weight"]
    by_slot, by_class = (weight * r["errors"]).sum(1), (mix * frame.by_class["errors"]).sum(1)
    failing_slots = weight * (r["errors"] + by_class[:, None])
    failing_classes = mix * (frame.by_class["errors"] + by_slot[:, None])
    turned_away = r["arriving"] - r["taken"]
    failed, rejected = (by_slot + by_class).tolist(), (turned_away.sum(1) / frame.service["offered"]).tolist()
    habits = source.rng("logs")
    for s in np.flatnonzero(~estate.mask["provider"]).tolist():
        yield "chatter", s, s, CHATTER_LINES, weight[s], mix[s]
        yield "nuisance", s, s, 4 * habits.random() ** 8, weight[s], mix[s]
        yield "failed", s, s, LINES_AT_LEAST + _lines(failed[s]), failing_slots[s], failing_classes[s]
        if rejected[s]:
            yield "rejected", s, s, _lines(rejected[s]), turned_away[s], mix[s]
    shares = zip(*(frame.edge[name].tolist() for name in ("failed", "timed_out", "refused")), strict=True)
    failing_calls = mix[estate.callers] * (
        frame.by_class["failed"][estate.callees] + frame.edge["bad_calls"][:, None]
    )
    for (caller, callee), classes, (errors, timed_out, refused) in zip(
        estate.edges, failing_calls, shares, strict=True
    ):
        yield "call_failed", caller, callee, _lines(errors), weight[caller], classes
        yield "call_timed_out", caller, callee, _lines(timed_out), weight[caller], mix[caller]
        yield "call_refused", caller, callee, _lines(refused), weight[caller], mix[caller]


def _lines(share: float) -> float:
    return log1p(max(share, 0) / RARE)
