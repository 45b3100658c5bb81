"""What `/metrics` reports about the sessions on `/ws`."""

import os

from fastapi import Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        self.sessions = Gauge(
            "shipgym_sessions", "Open sessions.", registry=registry, multiprocess_mode="livesum"
        )
        self.steps = Counter("shipgym_steps", "Steps played.", registry=registry)
        self.errors = Counter("shipgym_errors", "Errors sent, by code.", ["code"], registry=registry)
        self.step_seconds = Histogram(
            "shipgym_step_seconds", "From reading a step to answering it.", buckets=BUCKETS, registry=registry
        )

    def report(self) -> Response:
        registry = self._registry
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            MultiProcessCollector(registry := CollectorRegistry())  # type: ignore[no-untyped-call]
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
