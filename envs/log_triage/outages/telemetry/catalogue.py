"""The tables that describe the estate and what was done to it."""

from collections.abc import Iterator

from log_triage.outages import faults
from log_triage.outages.actions import SETTINGS
from log_triage.outages.telemetry.source import Row, Source
from shipgym.core.data import read_data


def changes(source: Source) -> Iterator[Row]:
    rng, notes = source.rng("changes"), read_data(faults.__name__, "words.yaml")["notes"]
    for name, event in source.outage.changes.items():
        assert event.change and event.service is not None
        change, service = event.change, source.estate.names[event.service]
        note = rng.choice(notes["config" if change.kind == "config" else "code"])
        yield (name, event.minute, change.kind, service, change.setting, change.old, change.new, note)


def services(source: Source) -> Iterator[Row]:
    estate, p = source.estate, source.simulation.parameters
    for service, (name, kind) in enumerate(zip(estate.names, estate.kinds, strict=True)):
        objective = int(source.outage.site.objective_ms[service]) if kind == "gateway" else None
        settings = (
            int(getattr(p, key)[service]) if kind in kinds else None for key, kinds in SETTINGS.items()
        )
        yield (name, kind, objective, *settings)


def dependencies(source: Source) -> Iterator[Row]:
    estate = source.estate
    for (caller, callee), waits in zip(estate.edges, estate.waits.tolist(), strict=True):
        yield (estate.names[caller], estate.names[callee], int(waits))
