"""A scenario that has a built-in task's name replaces it everywhere."""

import json
from pathlib import Path

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from project_manager.settings import ProjectManagerSettings
from project_manager.spec import SPEC
from shipgym.core.listing import listing
from shipgym.core.seeding import Draw
from shipgym.errors import UsageError
from shipgym.serving.settings import ServerSettings
from support import invoke, play

FILES = Path(__file__).parent / "earlier_system"
PROJECT = FILES / "project.json"


@pytest.mark.parametrize("file, name", [("project.json", "project_easy"), ("sprint.json", "easy_sprint")])
def test_the_users_file_wins_with_a_notice(file, name, caplog):
    environment = SPEC.environment(ProjectManagerSettings(scenarios=FILES / file))
    last = play(SPEC, name, 0, "expert", environment)[-1]
    assert ([task.name for task in last.tasks], last.score) == (["Add an export"], 1)
    [notice] = caplog.messages
    assert f"replaces the built-in {name}" in notice
    [listed] = [task for task in listing(environment).tasks if task.task_name == name]
    assert (listed.version, listed.tokens, listed.description) == ("1.0.0", None, "A small team.")
    assert listed.data


def test_it_has_no_oracle_even_when_only_the_server_has_the_file():
    settings, draw = ProjectManagerSettings(scenarios=PROJECT), Draw("project_easy", 0)
    with pytest.raises(UsageError, match="no oracle"):
        SPEC.policy("oracle", draw, settings)
    unaware = SPEC.policy("oracle", draw, ProjectManagerSettings())
    with pytest.raises(UsageError, match="no oracle"):
        unaware(SPEC.environment(settings).reset(0, task_name="project_easy", view="text"))


def test_the_expert_does_not_read_its_instructions_as_generated_ones(tmp_path):
    document = json.loads(PROJECT.read_text())
    said = {"release_day": 1, "target_sprint": 2, "affects_tasks": ["T1"]}
    text = "Nobody needs T1 any more, so stop work on it. That was last week."
    document["scenarios"]["project_easy"]["instructions"] = [{"id": "I1", "text": text, **said}]
    path = tmp_path / "team.json"
    path.write_text(json.dumps(document))
    environment = SPEC.environment(ProjectManagerSettings(scenarios=path))
    assert play(SPEC, "project_easy", 0, "expert", environment)[-1].score == 1


def test_the_routes_list_it_once():
    app = FastAPI()
    app.include_router(SPEC.routes(ProjectManagerSettings(scenarios=PROJECT), ServerSettings()))
    rows = TestClient(app).get("/project/tasks").json()["tasks"]
    assert [row["id"] for row in rows] == list(SPEC.environment.tasks)
    assert [(row["num_tasks"], row["total_days"]) for row in rows if row["id"] == "project_easy"] == [(1, 20)]


def test_its_log_replays_with_the_file_and_not_without(tmp_path):
    log, flag = tmp_path / "log.jsonl", ["--scenarios", PROJECT]
    ran = invoke("run", "project_manager", *flag, "--task", "project_easy", "--episodes", 1, "--out", log)
    assert ran.exit_code == 0
    assert json.loads(invoke("replay", log, *flag, "--json").stdout)["differences"] == []
    assert "this is the built-in data" in invoke("replay", log, "--json").stdout


@pytest.mark.parametrize("flags", [[], ["--task", "project_easy"]])
def test_the_audit_leaves_it_out(tmp_path, flags):
    scenario = json.loads(PROJECT.read_text())["scenarios"]["project_easy"]
    path = tmp_path / "team.json"
    path.write_text(json.dumps({"scenarios": dict.fromkeys(SPEC.environment.tasks, scenario)}))
    ran = invoke("audit", "project_manager", "--scenarios", path, "--episodes", 1, *flags)
    assert "Cannot audit" in f"{ran.exception}{ran.output}"
