"""The simulation against facts of queueing that it is never told."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from log_triage.outages.clock import PAGE
from log_triage.outages.levels import LEVELS
from log_triage.outages.simulation.engine import Simulation
from log_triage.outages.simulation.estate import grow
from log_triage.outages.simulation.parameters import Effect, Event
from log_triage.outages.simulation.sizing import provision

seeds = st.integers(0, 10**6)


def simulation_of(seed, level=2):
    """Its traffic is steady, so it can settle."""
    rng = Random(seed)
    site = provision(grow(LEVELS[level].services, rng), LEVELS[level], rng)
    site.parameters.breaker_pct[:] = 100
    steady = replace(site, traffic=np.full_like(site.traffic, 0.8), jitter=np.ones_like(site.jitter))
    return Simulation(steady), rng


def settled(simulation, buckets=8):
    for _ in range(buckets):
        simulation.advance()
    return simulation.record()


@given(seeds, st.sampled_from(["errors", "refused", "lost"]), st.floats(0, 0.9), st.floats(1, 8))
def test_flow_is_conserved(seed, parameter, share, slowdown):
    simulation, rng = simulation_of(seed)
    estate, p = simulation.estate, simulation.parameters
    getattr(p, parameter)[rng.choice(estate.of_kind("service", "database"))] = share
    p.work_ms[rng.choice(estate.of_kind("service", "database"))] *= slowdown
    frame = settled(simulation, 2)
    replica, called = frame.replica, estate.of_kind("service", "cache", "database", "provider")

    sent = np.bincount(estate.callees, frame.edge["attempts"])
    dropped = frame.service["offered"] * (replica["weight"] * (replica["refused"] + replica["lost"])).sum(1)
    assert (replica["arriving"].sum(1) + dropped)[called] == pytest.approx(sent[called], rel=1e-4, abs=1e-3)
    assert (replica["taken"] <= replica["arriving"]).all()

    calls_a_request = (frame.by_class["mix"][estate.callers] * frame.fan).sum(1)
    served = replica["taken"].sum(1)[estate.callers]
    assert frame.edge["calls"] == pytest.approx(served * calls_a_request, rel=1e-4, abs=1e-3)


@given(seeds, st.floats(0.2, 0.8))
def test_a_full_pool_obeys_littles_law(seed, share):
    simulation, rng = simulation_of(seed)
    service = rng.choice(simulation.estate.of_kind("service", "database"))
    before = settled(simulation).replica
    workers = share * before["taken"][service, 0] * before["latency_ms"][service, 0] / 1000
    simulation.parameters.pool_size[service] = workers
    simulation.parameters.max_replicas[service] = 3
    after = settled(simulation).replica
    assert after["taken"][service, 0] < after["arriving"][service, 0]
    in_service = after["taken"][service, 0] * after["latency_ms"][service, 0] / 1000
    assert in_service == pytest.approx(workers, rel=0.03)


@given(seeds, st.floats(0.1, 0.9), st.integers(0, 5))
def test_retries_multiply_load_as_a_geometric_series(seed, refused, retries):
    simulation, rng = simulation_of(seed)
    estate, p = simulation.estate, simulation.parameters
    provider = rng.choice(estate.of_kind("provider"))
    p.refused[provider], p.retries[provider] = refused, retries
    edge, at = settled(simulation).edge, estate.edges_into(provider)[0]
    tries = sum(refused**earlier for earlier in range(retries + 1))
    assert edge["attempts"][at] / edge["calls"][at] == pytest.approx(tries, rel=0.01)
    assert edge["failed"][at] == pytest.approx(refused ** (retries + 1), abs=0.01)


@given(seeds)
def test_time_grows_faster_than_load_as_cpu_fills(seed):
    simulation, rng = simulation_of(seed)
    database = rng.choice(simulation.estate.of_kind("database"))
    cpu, times = settled(simulation).replica["cpu"][database, 0], []
    for wanted in (0.3, 0.6, 0.9):
        trial = simulation.copy()
        trial.parameters.cpu_millicores[database] *= cpu / wanted
        times.append(trial.record().replica["cpu_ms"][database, 0])
    assert times[2] - times[1] > 3 * (times[1] - times[0]) > 0


@pytest.mark.parametrize("level", range(len(LEVELS)))
def test_with_nothing_wrong_nothing_burns(level):
    rng = Random(level)
    simulation = Simulation(provision(grow(LEVELS[level].services, rng), LEVELS[level], rng))
    assert not any(simulation.advance().burning for _ in range(PAGE))


def test_a_storm_of_retries_outlives_its_trigger_and_ends_without_them():
    def burns_after_a_spike(simulation, service, retries):
        trial = simulation.copy()
        trial.parameters.retries[service] = retries
        trial.begin(spike := Event(0, service, (Effect("work_ms", service, 3 * p.work_ms[service]),)))
        settled(trial, 1)
        trial.end(spike)
        return settled(trial).outcome.burning

    simulation, _ = simulation_of(1, level=6)
    p, databases = simulation.parameters, simulation.estate.of_kind("database")
    p.cpu_millicores[databases] *= settled(simulation).replica["cpu"][databases, 0] / 0.6
    assert not settled(simulation).outcome.burning
    assert any(burns_after_a_spike(simulation, database, 3) for database in databases)
    assert not any(burns_after_a_spike(simulation, database, 0) for database in databases)
