"""What an episode says agrees with itself, and its score agrees with the state that it leaves."""

import re
from collections import defaultdict

import pytest

from log_triage.incidents.dashboard import Dashboard
from log_triage.incidents.data import words
from log_triage.incidents.generator import LEVELS, generate
from log_triage.incidents.policies.expert import act, handle
from log_triage.spec import SPEC
from shipgym.core.seeding import Draw
from support import play

HARDER = ["cascading_failure", "silent_degradation"]
SEEDS = range(9100, 9180)
STEADY = {
    "version": r"\b(v\d+\.\d+)",
    "pid": r"pid (\d+)",
    "cache's pid": r"^(\d):M ",
    "table": r"(?:all of|SELECT on|join on|for a lock on|UPDATE on) (\w+)",
    "disk": r"(nvme\d)",
    "revision": r"(?:revision|flag change) (\w{4})",
    "certificate": r"expires in (\d+)",
    "heap": r"(?:heap at|generation is) (9\d)%",
}
RISING = {
    "respawns": r"(?:respawn|\(attempt) (\d+)",
    "sectors": r"(\d+) reallocated",
    "memory": r"has grown (\d+)",
    "wait": r"checkout wait is (\d+)",
}


def start(task_name, seed):
    environment = SPEC.environment()
    return environment, environment.reset(seed, task_name=task_name, split="test")


def solution(cause):
    return list(handle(cause.service.name, cause.fault.cures[0], cause.severity, cause.team))


def logs_read_twice(task_name, seed):
    """Every line, oldest first."""
    environment, seen = start(task_name, seed)
    incident, lines = environment.world.incident, list(seen.logs)
    services = [*([incident.cause.service] if incident.cause else []), *incident.deployed, *incident.busy]
    services = [*services[:4], *filter(None, [incident.blip])]
    for service in services * 2:
        lines += environment.step(act("request_more_logs", service.name)).logs
    while not environment.world.over:
        lines += environment.refuse("Waiting.").logs
    return sorted(lines, key=lambda line: line.timestamp)


@pytest.fixture(scope="module")
def episodes():
    return [logs_read_twice(task_name, seed) for task_name in LEVELS for seed in SEEDS]


def said_again(episodes, pattern):
    """What one service said for the pattern in one episode, wherever it did so more than once."""
    found = defaultdict(list)
    for number, lines in enumerate(episodes):
        for line in lines:
            found[number, line.service] += re.findall(pattern, line.message)
    repeated = [values for values in found.values() if len(values) > 1]
    assert repeated
    return repeated


@pytest.mark.parametrize("fact", STEADY)
def test_a_fact_about_a_service_is_the_same_wherever_it_is_said(episodes, fact):
    assert [values for values in said_again(episodes, STEADY[fact]) if len(set(values)) > 1] == []


@pytest.mark.parametrize("fact", RISING)
def test_what_is_said_to_rise_never_falls(episodes, fact):
    series = [list(map(int, values)) for values in said_again(episodes, RISING[fact])]
    assert all(values == sorted(values) for values in series)
    assert any(values[0] < values[-1] for values in series)


@pytest.mark.parametrize("event, most", [("deploy", 1), ("blip", 1), ("planned_work", 2)])
def test_an_event_keeps_its_time_and_its_words(episodes, event, most):
    pattern = "|".join(re.sub(r"\\\{\w+\\\}", r"\\S+", re.escape(phrase)) for phrase in words()[event])
    found = defaultdict(set)
    for number, lines in enumerate(episodes):
        for line in lines:
            if re.search(rf"(?<!since )(?:{pattern})", line.message):
                found[number, line.service].add((line.timestamp, line.message))
    assert max(map(len, found.values())) == most


@pytest.mark.parametrize("task_name", LEVELS)
def test_full_marks_leave_every_service_well_or_recovering(task_name):
    for seed in SEEDS:
        environment, before = start(task_name, seed)
        cause = environment.world.incident.cause
        # The cure comes as late as it can, just before the end.
        cure, *answers, close = solution(cause) if cause else [act("request_more_logs", "all"), act("ignore")]
        for action in [*answers, cure, close]:
            seen = environment.step(action)
        assert seen.score == 1
        first, last = Dashboard(before), Dashboard(seen)
        for name in last.services:
            assert last.errors[name] < max(0.03, 0.6 * first.errors[name]), (seed, name)
            assert last.slowdown[name] - 1 < max(0.2, 0.7 * (first.slowdown[name] - 1)), (seed, name)


def test_a_cascade_among_planned_work_is_over_a_few_minutes_after_its_cure():
    last = play(SPEC, "cascading_failure", 9105, split="test")[-1]
    assert last.score == 1 and {state.status for state in last.system_state.values()} == {"up"}


@pytest.mark.parametrize("task_name", HARDER)
def test_waiting_does_not_tell_planned_work_from_the_fault(task_name):
    environment, _ = start(task_name, 9105)
    world = environment.world
    for _ in range(LEVELS[task_name].max_steps - 1):
        environment.step(act("request_more_logs", next(iter(world.incident.busy)).name))
        assert world.workload == world.intensity > 1


def test_planned_work_says_that_it_was_called_off():
    environment, _ = start("cascading_failure", 9105)
    incident = environment.world.incident
    environment.step(solution(incident.cause)[0])
    seen = environment.step(act("request_more_logs", next(iter(incident.busy)).name))
    assert "called off" in seen.text and len(seen.logs) == 8


@pytest.mark.parametrize("waits, speed", [(0, 0.0), (1, 0.1)])
def test_resolving_while_a_service_is_knocked_over_earns_nothing_for_speed(waits, speed):
    environment, _ = start("cascading_failure", 9105)
    *steps, resolve = solution(environment.world.incident.cause)
    steps += [act("remediate", "restart:user-svc"), *[act("request_more_logs", "all")] * waits, resolve]
    last = [environment.step(action) for action in steps][-1]
    assert (last.system_state["user-svc"].status == "up") == bool(speed)
    assert last.score == pytest.approx(0.55 + speed)


@pytest.mark.parametrize("task_name", LEVELS)
def test_the_rules_say_what_is_scored(task_name):
    text = start(task_name, 0)[1].text
    for said in (f"by step {LEVELS[task_name].par}", "knocked over", "x0.15", "0.5 after blaming"):
        assert said in text


@pytest.mark.parametrize("task_name", HARDER)
def test_a_deploy_does_not_single_the_fault_out_among_the_suspects(task_name):
    drawn = [generate(Draw(task_name, seed)) for seed in range(400)]
    deployed = [i for i in drawn if i.cause and i.cause.service in i.deployed]
    alone = [i for i in deployed if not any(service in i.busy for service in i.deployed)]
    assert len(alone) < 0.2 * len(deployed)
