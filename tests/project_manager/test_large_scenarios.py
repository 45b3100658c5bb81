"""Work grows with a scenario's size and no faster. It is counted in lines of Python, never timed."""

import asyncio
import sys
import threading

import httpx
import pytest
from fastapi import FastAPI

from project_manager.backlogs import Scenario
from project_manager.settings import ProjectManagerSettings
from project_manager.spec import SPEC
from project_manager.sprints import rules
from project_manager.sprints.instructions import FinishBy
from project_manager.sprints.policies.choices import choices
from project_manager.sprints.problem import Developer, Instruction, Problem, Task
from shipgym.core.policies import picking_evenly
from shipgym.core.seeding import Draw
from shipgym.serving.settings import ServerSettings
from support import play

SKIP = {"action_type": "skip"}


def backlog(size, team=None, needs=lambda n: (), days=100, effort=1):
    developers = [Developer(f"dev{n}", f"Dev {n}", "backend", 50, 100) for n in range(team or size // 5)]
    tasks = [
        Task(
            f"T{n}",
            f"Task {n}",
            "web",
            "feature",
            3,
            effort,
            "backend",
            days,
            tuple(f"T{k}" for k in needs(n)),
        )
        for n in range(size)
    ]
    demands = [FinishBy((task.id,), days) for task in tasks]
    told = [Instruction(f"I{n}", 1, r.spelt_out(), 1, r.tasks, r) for n, r in enumerate(demands)]
    return Problem(1, days, tuple(developers), tuple(tasks), (), tuple(told))


def settings_with(problem):
    settings = ProjectManagerSettings()
    vars(settings)["loaded_scenarios"] = {"own": Scenario("custom", "", problem)}
    return settings


def started(problem):
    environment = SPEC.environment(settings_with(problem))
    return environment, environment.reset(0, task_name="own")


def lines_run(work):
    count, before = 0, sys.gettrace()

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


def turn_of(policy, problem):
    environment, seen = started(problem)
    act = SPEC.policy(policy, Draw("own", 0), environment.settings)
    return lambda: act(seen)


def reset(size):
    return lambda: started(backlog(size))


def random_turn(size):
    return turn_of("random", backlog(size))


def expert_turn(size):
    return turn_of("expert", backlog(size, team=3))


def loosely_written_plan(size):
    environment, _ = started(backlog(size))
    plan = {"task_ids": [f"Task {n}" for n in range(size)], "dev_ids": [f"Dev {n // 5}" for n in range(size)]}
    return lambda: environment.step({"action_type": "sprint_plan", **plan}).error and pytest.fail("refused")


def day_on_which_everyone_finishes(size):
    environment, _ = started(backlog(size))
    team = range(size // 5)
    plan = {"task_ids": [f"T{n}" for n in team], "dev_ids": [f"dev{n}" for n in team]}
    return lambda: environment.step({"action_type": "sprint_plan", **plan})


def offers(size):
    environment, _ = started(backlog(size))
    return lambda: environment.web_actions({})


@pytest.mark.parametrize(
    "prepared",
    [reset, random_turn, expert_turn, loosely_written_plan, day_on_which_everyone_finishes, offers],
)
def test_four_times_the_scenario_is_about_four_times_the_work(prepared):
    prepared(100)()
    assert lines_run(prepared(400)) < 4.5 * lines_run(prepared(100))


def test_the_tags_cost_the_same_however_large_the_tasks_are():
    small, large = (started(backlog(50, effort=effort))[0] for effort in (1, 1_000))
    assert lines_run(lambda: large.task.tags(large.world)) == lines_run(lambda: small.task.tags(small.world))


def test_the_expert_tries_a_task_that_has_no_room_once_for_all_that_wait_for_it():
    def ladder(size):
        return turn_of("expert", backlog(size, 2, lambda n: range(max(0, n - 2), n), days=5, effort=9))

    assert lines_run(ladder(20)) < 3 * lines_run(ladder(10))


def test_the_expert_plans_a_chain_as_long_as_the_format_allows():
    chain = backlog(2_000, 2, lambda n: [n + 1] if n < 1_999 else [])
    assert turn_of("expert", chain)().task_ids == ["T1999"]


def test_the_expert_delivers_a_backlog_that_it_plans_in_parts():
    environment, _ = started(backlog(150, 3, lambda n: [n - 50] if n >= 50 else [], days=60))
    assert play(SPEC, "own", 0, "expert", environment)[-1].score == 1


@pytest.mark.parametrize("task_name", SPEC.environment.tasks)
def test_the_random_policy_is_an_even_pick_among_the_choices(task_name):
    for seed in range(5):
        environment, draw = SPEC.environment(), Draw(task_name, seed)
        act = SPEC.policy("random", draw, environment.settings)
        listed = picking_evenly(choices)(draw.rng("policy"))
        seen = environment.reset(seed, task_name=task_name)
        while not seen.done:
            action = act(seen)
            assert action == listed(seen)
            seen = environment.step(action)


@pytest.fixture
def threads(monkeypatch):
    """The thread of each morning's work, in resets and steps alike."""
    used, morning = [], rules._morning
    monkeypatch.setattr(rules, "_morning", lambda w: used.append(threading.current_thread()) or morning(w))
    return used


@pytest.mark.parametrize("size, on_the_loop", [(10, True), (300, False)])
def test_a_large_scenario_is_played_off_the_event_loop(threads, size, on_the_loop):
    async def session():
        environment = SPEC.environment(settings_with(backlog(size)))
        await environment.reset_async(0, task_name="own")
        await environment.step_async(SPEC.environment.action_cls(**SKIP))

    asyncio.run(session())
    assert [thread is threading.current_thread() for thread in threads] == [on_the_loop] * 2


def test_over_http_it_is_too_and_requests_for_one_episode_take_turns(threads):
    app = FastAPI()
    app.include_router(SPEC.routes(settings_with(backlog(300, days=4)), ServerSettings()))

    async def session():
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(app), base_url="http://127.0.0.1"
        ) as client:
            await client.post("/project/reset", json={"task_name": "own"})
            return await asyncio.gather(
                *(client.post("/project/step", json={"action": SKIP}) for _ in range(6))
            )

    steps = [reply.json()["observation"]["info"]["step"] for reply in asyncio.run(session())]
    assert sorted(steps) == [1, 2, 3, 4, 4, 4]
    assert threads and threading.current_thread() not in threads
