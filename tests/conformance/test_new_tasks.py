"""A task is added to each environment, and a module to the corpus. Only a caller who names it can tell."""

import shutil
import threading
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

import pytest
from pydantic import BaseModel, Field, ValidationError
from starlette.testclient import TestClient

from code_review import settings as review_settings
from code_review.corpus.index import BUNDLED
from code_review.environment import CodeReviewEnvironment
from shipgym import ToolSession, UsageError
from shipgym.core.listing import listing
from shipgym.core.models import EpisodeAction, Verb
from shipgym.core.policies import Baselines
from shipgym.core.rewards import ScoreSheet
from shipgym.core.seeding import Draw
from shipgym.core.sessions import Session
from shipgym.core.task import Task
from shipgym.core.tools import hinted_schemas
from shipgym.packaging.clients import client_files
from shipgym.rollouts.audit import audit_jobs
from shipgym.serving.app import create_app
from support import ROOT, play


class Coin(BaseModel):
    face: Literal["heads", "tails"] = Field(description="The side that is up.")
    count: int = Field(ge=1, le=3, description="How many.")


class Toss(EpisodeAction):
    verbs: ClassVar = {"toss": Verb("toss coins.", ("coins",), slow=True), "rest": Verb("do nothing.")}
    action_type: Literal["toss", "rest"]
    coins: list[Coin] | None = Field(default=None, min_length=1, description="What to toss.")


@dataclass
class Table:
    threads: list
    over: bool = False


def knowing(draw, settings, options):
    return lambda seen: (draw, options)


def blind(rng, options):
    return lambda seen: options


class Coins(Task):
    name, version, action_cls, max_steps, slow_reset = "coins", "2.0.0", Toss, 3, True
    levels, default_level = (1, 2, 3), 1
    baselines = Baselines(knowing, blind, blind, {})

    def start(self, draw, options, settings):
        return Table([threading.current_thread().name, draw.level])

    def apply(self, world, action):
        world.threads.append(threading.current_thread().name)

    def score(self, world):
        return 0.0

    def score_sheet(self, options):
        return ScoreSheet()

    def briefing(self, world):
        return Toss.manual()

    def update(self, world):
        return "Tossed."


TOSS = {"action_type": "toss", "coins": [{"face": "heads", "count": 2}]}


@pytest.fixture
def wider(spec):
    base = spec.environment
    return replace(spec, environment=type(base.__name__, (base,), {"catalogue": (Coins(), *base.catalogue)}))


def what_a_caller_sees(spec):
    environment = spec.environment()
    session = ToolSession(Session(environment))
    tools_before_a_reset, default = session.tools, session.reset(seed=0)
    unknown_verb = session.call("toss", {"coins": TOSS["coins"]})
    climbed = [
        play(spec, environment.tasks[-1], seed, environment=environment, auto_difficulty=True)[0].task_name
        for seed in range(6)
    ]
    return {
        "default": (tools_before_a_reset, default, unknown_verb),
        "run": list(environment.task_names),
        "audit": audit_jobs(spec, 1),
        "indexes": [environment.list_tasks(split) for split in environment.list_splits()],
        "tasks": [(session.reset(task_name=task, seed=1), session.tools) for task in environment.tasks],
        "listed": [task for task in listing(environment).tasks if task.default],
        "climbed": climbed,
    }


def test_a_new_task_changes_nothing_for_those_who_do_not_name_it(spec, wider):
    assert what_a_caller_sees(wider) == what_a_caller_sees(spec)
    assert "coins" in wider.environment().playable


def test_a_new_module_changes_no_seed(tmp_path, monkeypatch):
    def problems(**settings):
        environment = CodeReviewEnvironment(review_settings.CodeReviewSettings(**settings))
        return [
            environment.reset(seed, task_name=task).text for task in environment.tasks for seed in range(40)
        ]

    before, grown = problems(), shutil.copytree(BUNDLED, tmp_path / "proven")
    shutil.copy(ROOT / "tests/released/files/corpus/fees.json", grown)
    monkeypatch.setattr(review_settings, "BUNDLED", grown)
    assert problems() == before != problems(corpus=grown)


def test_one_server_takes_every_tasks_verbs_and_each_task_only_its_own(spec, wider):
    old_action = spec.environment.action_cls.unreadable("None.")
    with TestClient(create_app(wider)) as client, client.websocket_connect("/ws") as socket:

        def send(kind, data):
            socket.send_json({"type": kind, "data": data})
            return socket.receive_json()["data"]

        send("reset", {"seed": 0})
        assert send("step", TOSS)["code"] == "VALIDATION_ERROR"
        assert send("step", old_action | {"coins": TOSS["coins"]})["errors"][0]["loc"] == ["coins"]
        assert send("state", {}) and send("step", old_action)["observation"]["error"] == "None."
        send("reset", {"task_name": "coins"})
        assert send("step", old_action)["code"] == "VALIDATION_ERROR"
        assert send("step", {"action_type": "toss"})["errors"][0]["loc"] == ["coins"]
        assert send("step", TOSS)["observation"]["text"] == "Tossed."
        versions = {task["task_name"]: task["version"] for task in client.get("/catalogue").json()["tasks"]}
        assert versions["coins"] == "2.0.0"
    assert "class Coin(" in client_files(wider)["models.py"]


def test_a_tool_keeps_its_choices_bounds_and_nesting(wider):
    session = ToolSession(Session(wider.environment()), task_name="coins")
    toss, rest = (tool["function"] for tool in session.tools)
    coins = toss["parameters"]["properties"]["coins"]
    face, count = coins["items"]["properties"].values()
    assert (coins["minItems"], face["enum"], count["minimum"], count["maximum"]) == (
        1,
        ["heads", "tails"],
        1,
        3,
    )
    assert rest["parameters"] == {"type": "object", "properties": {}}
    hinted = hinted_schemas(Toss)[0]["function"]["parameters"]["properties"]["coins"]
    assert hinted["items"] == {"type": "object"} and '"maximum": 3' in hinted["description"]
    session.reset()
    assert "coins.0.count" in session.call("toss", {"coins": [{"face": "heads", "count": 4}]})


def test_slow_work_leaves_the_event_loop_and_the_step_limit_truncates(wider):
    environment = wider.environment()
    session = ToolSession(Session(environment))
    session.reset(task_name="coins")
    for action in (TOSS, {"action_type": "rest"}, TOSS):
        assert not session.result.done
        session.reply(action)
    started_on, level, *stepped_on = environment.world.threads
    assert [name.partition("_")[0] for name in (started_on, *stepped_on)] == [
        "reset",
        "toss",
        "shipgym",
        "toss",
    ]
    assert (level, session.result.done, session.result.truncated) == (1, True, True)


def test_a_level_is_checked_and_the_baselines_see_it(spec, wider):
    environment = wider.environment()
    with pytest.raises(UsageError, match="has levels 0 to 2"):
        environment.reset(task_name="coins", level=3)
    with pytest.raises(UsageError, match="has no levels"):
        environment.reset(level=0)
    options = {"seed": 5, "level": 2, "view": "text"}
    draw, known = wider.policy("oracle", Draw("coins", 5), environment.settings, options)(None)
    seen = wider.policy("expert", Draw("coins", 5), environment.settings, options)(None)
    assert (draw.seed, draw.level, known.level) == (5, 2, 2)
    assert (seen.seed, seen.level, seen.view) == (None, 2, "text")
    assert draw.rng("x").random() != replace(draw, level=1).rng("x").random()


def test_a_verbs_own_bounds_are_enforced():
    class Narrow(Toss):
        verbs: ClassVar = {"toss": Verb("toss.", ("coins",), narrowed={"coins": tuple[Coin]})}

    assert Narrow(**TOSS)
    with pytest.raises(ValidationError, match="coins"):
        Narrow(action_type="toss", coins=TOSS["coins"] * 2)
