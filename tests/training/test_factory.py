import inspect
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest
import uvicorn

from log_triage.environment import LogTriageEnvironment
from shipgym import load_spec
from shipgym.core.seeding import Draw
from shipgym.errors import UsageError
from shipgym.serving.app import create_app
from shipgym.serving.server import listen
from shipgym.training import close_environments, dataset_rows, environment_factory, final_score
from support import SPECS, serving

every_spec = pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.name)


def oracle_calls(spec, row):
    environment = spec.environment()
    act = spec.baselines.make("oracle", Draw(row["task_name"], row["seed"]), environment.settings)
    seen, calls = environment.reset(row["seed"], task_name=row["task_name"]), []
    while not seen.done:
        seen = environment.step(action := act(seen))
        calls.append((action.action_type, action.model_dump(exclude_defaults=True, exclude={"action_type"})))
    return calls


def roll_out(instance, row, calls):
    instance.reset(**row)
    for name, arguments in calls:
        assert isinstance(getattr(instance, name)(**arguments), str)
    return instance.get_reward()


@every_spec
def test_the_tools_are_exactly_the_actions(spec):
    methods = {name for name, _ in inspect.getmembers(environment_factory(spec.name), inspect.isfunction)}
    assert {name for name in methods if name[0] != "_"} == {
        "reset",
        "get_reward",
        *spec.environment.action_cls.verbs,
    }


@every_spec
def test_a_group_shares_one_problem(spec):
    factory, (first, second) = environment_factory(spec.name), dataset_rows(spec.name, size=2)
    assert factory().reset(**first, answer="ignored") == factory().reset(**first) != factory().reset(**second)


@every_spec
@pytest.mark.parametrize("remote", [False, True])
def test_stopping_early_does_not_pay(spec, remote, server_url):
    [row] = dataset_rows(spec.name, size=1, first_seed=1)
    instance, calls = (
        environment_factory(spec.name, server_url(spec.name) if remote else None)(),
        oracle_calls(spec, row),
    )
    *stopped, finished = [roll_out(instance, row, calls[:count]) for count in range(len(calls) + 1)]
    assert final_score(instance) == 1 and max(stopped) < finished - 0.25 and stopped[0] < -0.15


def test_a_malformed_call_costs_its_step_and_a_bad_row_is_an_error(server_url):
    instance = environment_factory("log_triage", server_url("log_triage"))()
    with pytest.raises(UsageError, match="Unknown task"):
        instance.reset(task_name="nope")
    instance.reset(seed=0)
    assert "Refused: value: Field required" in instance.escalate() and "6 steps left" in instance.escalate(
        team="x"
    )
    instance.get_reward()


def test_a_stopped_server_gives_none():
    with serving("log_triage") as (process, url):
        instance = environment_factory("log_triage", url)()
        assert "on call" in instance.reset(seed=0)
        process.kill()
        process.wait()
        assert "unavailable" in instance.ignore() and instance.get_reward() is None
        assert "unavailable" in instance.reset(seed=0) and instance.get_reward() is None


def test_no_socket_or_worker_is_left(server_url):
    url, me = server_url("log_triage"), psutil.Process()

    def held():
        return {c.pid for c in me.children()} | {c.laddr for c in me.net_connections("tcp")}

    local, remote = environment_factory("code_review")(), environment_factory("log_triage", url)()
    close_environments()
    before = held()
    for instance in (local, remote):
        instance.reset(seed=0)
    local.run_tests()
    local.run_linter()
    assert len(held() - before) == 3
    close_environments()
    assert held() <= before


def test_a_servers_fault_in_reset_gives_none():
    class Failing(LogTriageEnvironment):
        def start(self, draw, options):
            raise KeyError

    app = create_app(replace(load_spec("log_triage"), environment=Failing))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with listen("127.0.0.1", 0) as listener, ThreadPoolExecutor(1) as thread:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.submit(server.run, [listener])
        try:
            instance = environment_factory("log_triage", url)()
            assert "unavailable" in instance.reset(seed=0) and instance.get_reward() is None
            with pytest.raises(UsageError, match="Unknown task"):
                instance.reset(task_name="nope")
        finally:
            server.should_exit = True
