"""Follows single requests through the graph, with the chances and times of their bucket."""

from collections.abc import Iterator
from math import pi, sin
from typing import NamedTuple

from log_triage.outages.clock import HOUR_BEFORE, start_of
from log_triage.outages.simulation.estate import CLASSES, SLOTS
from log_triage.outages.telemetry.source import Row, Source

OLD_TRACES, RECENT_TRACES = 5, 50
"""In each bucket."""
MOST_SPANS = 200
"""A trace makes no more calls once it has this many."""
IDS_IN_A_BUCKET = 100_000
WIRE_MS = 0.2
UNANSWERED = ("timeout", "rejected", "refused")
_MEAN_OF_SPREAD = (pi / 4) / sin(pi / 4)


class Request(NamedTuple):
    trace: int
    kind: int
    """Its class."""
    parent: int | None = None
    edge: int | None = None


def spans(source: Source, bucket: int) -> Iterator[Row]:
    tracer, entries = _Tracer(source, bucket), source.estate.of_kind("gateway", "job")
    count = RECENT_TRACES if start_of(bucket) >= HOUR_BEFORE else OLD_TRACES
    for entry in tracer.rng.choices(entries, tracer.service["offered"][: len(entries)], k=count):
        (kind,) = tracer.rng.choices(range(CLASSES), tracer.by_class["mix"][entry])
        tracer.call(entry, Request(tracer.next_id, kind))
    return iter(sorted(tracer.rows))


class _Tracer:
    def __init__(self, source: Source, bucket: int) -> None:
        frame = source.frames[bucket]
        self.source, self.estate, self.rng = source, source.estate, source.rng("spans", bucket)
        self.replica, self.by_class, self.service = (
            {name: values.tolist() for name, values in group.items()}
            for group in (frame.replica, frame.by_class, frame.service)
        )
        self.fan, self.bad_calls = frame.fan.tolist(), frame.edge["bad_calls"].tolist()
        self.minute, self.next_id = start_of(bucket), (bucket + 1) * IDS_IN_A_BUCKET
        self.rows: list[Row] = []

    def call(self, service: int, request: Request) -> tuple[bool, float]:
        """Whether it succeeded, and how long all its attempts took."""
        caller = None if request.edge is None else self.estate.edges[request.edge][0]
        is_blocked = self.rng.random() < self.service["blocked"][service]
        lookup_ms, total_ms = 0 if caller is None else self.service["lookup_ms"][caller], 0.0
        for attempt in range(1, int(self.service["retries"][service]) + 2):
            span, self.next_id = self.next_id, self.next_id + 1
            (slot,) = self.rng.choices(range(SLOTS), [w + 1e-12 for w in self.replica["weight"][service]])
            status, server_ms, client_ms = (
                ("blocked", None, 0.0) if is_blocked else self._attempt(service, slot, span, request)
            )
            client_ms += lookup_ms * (attempt == 1)
            is_outside = self.estate.kinds[service] == "provider"
            place = (None,) * 3 if is_blocked or is_outside else (slot, *self.source.places[service][slot])
            self.rows.append(
                (
                    *(span, self.minute, request.trace, request.parent),
                    *(
                        None if caller is None else self.estate.names[caller],
                        self.estate.names[service],
                        *place,
                    ),
                    *(*self.source.classes[request.kind], attempt, status),
                    *(None if server_ms is None or is_outside else round(server_ms, 1), round(client_ms, 1)),
                )
            )
            total_ms += client_ms
            if status not in UNANSWERED:
                break
        return status == "ok", total_ms

    def _attempt(
        self, service: int, slot: int, span: int, request: Request
    ) -> tuple[str, float | None, float]:
        r, timeout_ms, chance = self.replica, self.service["timeout_ms"][service], self.rng.random()
        if chance < r["lost"][service][slot]:
            return "timeout", None, timeout_ms
        if chance < r["lost"][service][slot] + r["refused"][service][slot]:
            return "refused", None, WIRE_MS
        if self.rng.random() * r["arriving"][service][slot] >= r["taken"][service][slot]:
            return "rejected", 0.0, WIRE_MS
        is_sound, server_ms = self._serve(service, slot, span, request)
        client_ms = server_ms + (WIRE_MS + r["network_ms"][service][slot]) * self._spread()
        if client_ms > timeout_ms:
            return "timeout", server_ms, timeout_ms
        return "ok" if is_sound else "error", server_ms, client_ms

    def _serve(self, service: int, slot: int, span: int, request: Request) -> tuple[bool, float]:
        r, by_class, kind, random = self.replica, self.by_class, request.kind, self.rng.random
        spent_ms = r["cpu_ms"][service][slot] * by_class["cost"][service][kind] + r["wait_ms"][service][slot]
        spent_ms = (spent_ms + by_class["wait_ms"][service][kind]) * self._spread()
        is_sound = random() >= r["errors"][service][slot] and random() >= by_class["errors"][service][kind]
        is_sound &= request.edge is None or random() >= self.bad_calls[request.edge]
        for edge in self.estate.edges_from(service):
            for _ in range(int(self.fan[edge][kind] + random())):
                if self.next_id - request.trace >= MOST_SPANS:
                    break
                succeeded, call_ms = self.call(
                    self.estate.edges[edge][1], Request(request.trace, kind, span, edge)
                )
                if self.estate.waits[edge]:
                    is_sound, spent_ms = is_sound and succeeded, spent_ms + call_ms
        return is_sound, spent_ms

    def _spread(self) -> float:
        """Log-logistic, as in the simulation, with a mean of one."""
        chance = self.rng.random()
        return float((chance / (1 - chance)) ** 0.25 / _MEAN_OF_SPREAD)
