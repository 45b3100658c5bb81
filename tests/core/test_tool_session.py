import asyncio
import multiprocessing
import pickle
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache

import pytest

import shipgym
from shipgym import EnvironmentFault, ToolSession, UsageError
from shipgym.core import tool_session
from shipgym.core.seeding import Draw
from shipgym.training import environment_factory
from support import ROOT, SPECS, play, serving

everywhere = pytest.mark.parametrize("remote", [False, True], ids=["in-process", "by URL"])


@everywhere
@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.name)
def test_a_pickled_copy_goes_on_to_the_same_end(spec, remote, server_url):
    task_name = spec.environment.tasks[0]
    *_, last = play(spec, task_name, 1)
    act = spec.policy("oracle", Draw(task_name, 1), spec.environment().settings)
    session = pickle.loads(pickle.dumps(ToolSession(spec.name, server_url(spec.name) if remote else None)))
    assert "calling one tool" in session.reset(task_name=task_name, seed=1)
    while not session.result.done:
        arguments = act(session.result).model_dump(exclude_defaults=True)
        with session:
            assert session.call(arguments.pop("action_type"), arguments) == session.result.text
            session = pickle.loads(pickle.dumps(session))
    assert session.result.model_dump() == last.model_dump()


def test_a_copy_keeps_a_problem_that_was_drawn_at_random():
    session = ToolSession("log_triage")
    session.reset()
    copy = pickle.loads(pickle.dumps(session))
    assert copy.call("request_more_logs", '{"value": "all"}') == session.call(
        "request_more_logs", {"value": "all"}
    )


@everywhere
def test_errors_are_the_same_either_way(remote, server_url):
    with ToolSession("log_triage", server_url("log_triage") if remote else None) as session:
        with pytest.raises(UsageError, match="call reset"):
            session.call("ignore")
        with pytest.raises(UsageError, match="The tasks are"):
            session.reset(task_name="nope")
        session.reset(seed=0)
        assert "Refused: action_type" in session.call("dance") and "Refused" in session.reply("Hello.")
        assert session.finish().truncated and len(session.actions) == 8
        with pytest.raises(UsageError, match="has ended"):
            session.call("ignore")


def test_an_outage_is_a_fault():
    with serving("log_triage") as (process, url), ToolSession("log_triage", url) as session:
        session.reset()
        process.kill()
        process.wait()
        with pytest.raises(EnvironmentFault):
            session.call("ignore")


def test_it_plays_inside_a_running_loop_with_or_without_awaiting():
    async def both():
        session = ToolSession("log_triage", seed=0)
        return (
            session.reset(),
            session.call("ignore"),
            await session.reset_async(),
            await session.call_async("ignore"),
        )

    results = asyncio.run(both())
    assert results[:2] == results[2:]


def test_released_tools_offer_their_choices_and_bounds():
    def arguments(env):
        return {
            t["function"]["name"]: t["function"]["parameters"]["properties"] for t in ToolSession(env).tools
        }

    priority = arguments("project_manager")["reprioritize"]["new_priority"]
    assert (priority["type"], priority["minimum"], priority["maximum"]) == ("integer", 1, 5)
    assert arguments("log_triage")["classify_severity"]["value"]["enum"] == ["P1", "P2", "P3"]


def ignore_the_page(factory):
    instance = factory()
    return instance.reset(seed=0), instance.ignore(), instance.get_reward()


def test_the_trl_factory_reaches_another_process():
    factory = environment_factory("log_triage", task_name="cascading_failure")
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(ignore_the_page, factory).result() == ignore_the_page(factory)


def test_make_and_tasks_take_the_servers_settings(monkeypatch):
    monkeypatch.delenv("SHIPGYM_REPOSITORIES")
    scenarios = ROOT / "examples/scenarios.yaml"
    assert (
        "Payments API"
        in shipgym.make("project_manager", scenarios=scenarios).reset(task_name="checkout_launch").text
    )
    listed = shipgym.tasks("project_manager", scenarios=scenarios)
    *built_in, own, roadmap = sorted(listed, key=lambda task: (bool(task.data), task.task_name == "roadmap"))
    # It can play any of the scenarios, so its log has to say which file it had.
    assert (roadmap.task_name, len(roadmap.data)) == ("roadmap", 16)
    assert (own.task_name, own.max_steps, len(own.data)) == ("checkout_launch", 20, 16)
    assert [task for task in shipgym.tasks() if task.env == "project_manager"][:-1] == built_in
    assert all(task.tokens["prompt"] > 0 and task.data is None for task in shipgym.tasks())
    with pytest.raises(UsageError, match="colour"):
        shipgym.make("log_triage", colour="red")


def test_threads_that_start_together_keep_their_episodes(server_url, monkeypatch):
    url, new_loop = server_url("log_triage"), asyncio.new_event_loop
    monkeypatch.setattr(asyncio, "new_event_loop", lambda: time.sleep(0.2) or new_loop())
    monkeypatch.setattr(tool_session, "_background_loop", cache(tool_session._background_loop.__wrapped__))

    def score(seed):
        with shipgym.ToolSession("log_triage", url) as session:
            session.reset(seed=seed)
            return session.finish().score

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(score, range(4))) == [0] * 4
