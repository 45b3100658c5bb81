"""The tables that hold the simulation's own rates."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from log_triage.outages.clock import start_of
from log_triage.outages.simulation.estate import Array
from log_triage.outages.simulation.flow import TINY
from log_triage.outages.telemetry.source import Row, Source


def metrics(source: Source, bucket: int) -> Iterator[Row]:
    estate, frame, rng = source.estate, source.frames[bucket], source.rng("metrics", bucket)
    scraped = (
        np.array([rng.random() >= source.outage.level.unmeasured for _ in estate.names]) & source.measured
    )
    services, slots = cells = np.nonzero((frame.replica["weight"] > 0) & scraped[:, None])
    r = {name: values[cells] for name, values in frame.replica.items()}
    workers = r["taken"] * r["latency_ms"] / 1000 + r["leaked_workers"]
    numbers = _figures(
        r["taken"],
        100 * r["failed"],
        100 * (r["arriving"] - r["taken"]) / (r["arriving"] + TINY),
        r["latency_ms"],
        100 * r["cpu"],
        100 * r["memory"],
        100 * np.minimum(workers / frame.service["pool_size"][services], 1),
        100 * frame.service["hit"][services],
        100 * frame.service["disk"][services],
    )
    minute, versions = start_of(bucket), r["version"].astype(int).tolist()
    for service, slot, version, (*common, hit, disk) in zip(
        services.tolist(), slots.tolist(), versions, numbers, strict=True
    ):
        kind = estate.kinds[service]
        special = (hit if kind == "cache" else None, disk if kind == "database" else None)
        yield (minute, estate.names[service], slot, *source.places[service][slot], version, *common, *special)


def calls(source: Source, bucket: int) -> Iterator[Row]:
    estate, frame = source.estate, source.frames[bucket]
    edge = frame.edge
    numbers = _figures(
        edge["calls"],
        100 * edge["failed"],
        edge["latency_ms"],
        100 * frame.service["blocked"][estate.callees],
        edge["attempts"],
        100 * edge["timed_out"],
        100 * edge["refused"],
    )
    for (caller, callee), row in zip(estate.edges, numbers, strict=True):
        if row[0]:
            yield (start_of(bucket), estate.names[caller], estate.names[callee], *row)


def traffic(source: Source, bucket: int) -> Iterator[Row]:
    at = {name: values.ravel() for name, values in source.frames[bucket].gateway.items()}
    numbers = _figures(at["rps"], 100 * at["failed"], 100 * at["slow"], at["latency_ms"])
    keys = [(name, *kind) for name in source.estate.names[source.estate.gateways] for kind in source.classes]
    for key, row in zip(keys, numbers, strict=True):
        yield (start_of(bucket), *key, *row)


def _figures(*columns: Array) -> list[list[Any]]:
    rows: list[list[Any]] = (np.maximum(np.stack(columns, 1).astype(float), 0).round(2) + 0.0).tolist()
    return rows
