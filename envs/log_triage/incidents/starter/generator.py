"""(level, seed) -> four services, any one of which is as likely as another to be faulty."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from log_triage.incidents import generator as incidents
from log_triage.incidents.data import faults, words
from log_triage.incidents.generator import Cause, Incident, PlannedWork
from log_triage.incidents.graph import Service, set_usual_latencies
from log_triage.incidents.starter.actions import Blame, Investigate, Mend
from shipgym.core.actions import PlainAction
from shipgym.core.data import read_data
from shipgym.core.seeding import Draw

SERVICES = 4
ERRORS, SLOWDOWN, SHARE_OF_CALLS = 0.8, 2.5, 0.9

wordings = partial(read_data, __package__, "words.yaml")


@dataclass(frozen=True)
class Level:
    chain: int
    """How many services call each other in a row."""
    planned_work: bool
    """In another chain. It looks like the fault, until the service's own log is read."""
    remedy: bool
    max_steps: int
    action_cls: type[PlainAction]
    chance: float


LEVELS = (
    Level(chain=1, planned_work=False, remedy=False, max_steps=1, action_cls=Blame, chance=0.25),
    Level(chain=4, planned_work=False, remedy=False, max_steps=1, action_cls=Blame, chance=0.25),
    Level(chain=2, planned_work=True, remedy=False, max_steps=3, action_cls=Investigate, chance=0.25),
    Level(chain=2, planned_work=True, remedy=True, max_steps=4, action_cls=Mend, chance=0.16),
)


@dataclass(frozen=True)
class Drill(Incident):
    rung: Level
    goal: str
    statuses: dict[str, str]
    """Each service's line on the first screen, in the order shown."""
    own_logs: dict[str, str]


def generate(draw: Draw) -> Drill:
    level, rng = LEVELS[draw.level or 0], draw.rng("drill")
    said = wordings()["test" if draw.split == "test" else "train"]
    names = rng.sample(words()["domains"], SERVICES)
    chains = [_chain(names[first : first + level.chain]) for first in range(0, SERVICES, level.chain)]
    graph = [service for chain in chains for service in chain]
    set_usual_latencies(graph)
    faulty, kind = rng.choice(chains[0]), rng.choice(list(said["signs"]))
    fault = next(fault for fault in faults() if fault.name == kind)
    # Planned work only slows a service down, so beside it the fault does no more.
    cause = Cause(faulty, fault, 0.0 if level.planned_work else ERRORS, SLOWDOWN)
    busy = {rng.choice(chains[1]): PlannedWork(SLOWDOWN, pushes_load=False)} if level.planned_work else {}
    sources = {faulty: said["signs"][kind]} | dict.fromkeys(busy, said["planned"])
    return Drill(
        id=f"INC-{rng.randint(10_000, 99_999)}",
        task_name=draw.task_name,
        level=incidents.Level(
            level.max_steps, 0, (SERVICES, SERVICES), (0, 0), (0, 0), 0, 2 * SLOWDOWN, 0, 0
        ),
        paged_at=datetime(2025, 1, 1),
        graph=graph,
        cause=cause,
        busy=busy,
        blip=None,
        deployed=[],
        rung=level,
        goal=rng.choice(said["goal"]),
        statuses=_statuses(rng.sample(graph, SERVICES), list(sources), said, rng),
        own_logs={service.name: _own_log(service, sources, said, rng) for service in graph},
    )


def _chain(names: list[str]) -> list[Service]:
    chain = [
        Service(name, "service" if depth else "gateway", "backend-team", "logfmt", "customer", depth, 20)
        for depth, name in enumerate(names)
    ]
    for caller, callee in pairwise(chain):
        caller.calls.append((callee, SHARE_OF_CALLS))
        callee.callers.append(caller)
    return chain


def _statuses(
    shown: list[Service], sources: list[Service], said: dict[str, Any], rng: Random
) -> dict[str, str]:
    line, calling = rng.choice(said["line"]), rng.choice(said["calls"])
    # Drawn without repeats, or the one line that is like no other would be the answer.
    subjects, well, unwell = (rng.sample(said[kind], SERVICES) for kind in ("subjects", "well", "unwell"))
    statuses = {}
    for service in shown:
        suffers = any(service is source or service.depends_on(source) for source in sources)
        calls = "".join(calling.format(callee=callee.name) for callee, _ in service.calls)
        status = f"{subjects.pop()} {(unwell if suffers else well).pop()}"
        statuses[service.name] = line.format(name=service.name, calls=calls, status=status)
    return statuses


def _own_log(service: Service, sources: dict[Service, list[str]], said: dict[str, Any], rng: Random) -> str:
    if service in sources:
        return rng.choice(sources[service])
    if any(map(service.depends_on, sources)):
        return str(rng.choice(said["waiting"]).format(callee=service.calls[0][0].name))
    return str(rng.choice(said["quiet"]))
