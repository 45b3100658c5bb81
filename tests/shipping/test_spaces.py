"""Each exported folder, used as the hub and its users would use it."""

import asyncio
import json
import os
import shutil
import sys
from pathlib import Path

import httpx
import pytest
from openenv.cli.commands.push import DEFAULT_PUSH_IGNORE_PATTERNS, _prepare_staging_directory
from openenv.validation.graders import Subject
from openenv.validation.graders.runtime import (
    ObservationSchemaGrader,
    RewardWellFormedGrader,
    StateContractGrader,
)
from openenv.validation.parsers.openenv_yaml import OpenEnvYamlParser
from openenv.validation.runtime.collector import collect_runtime_evidence
from openenv.validation.runtime.contracts import load_runtime_plan
from openenv.validation.types import CheckStatus
from packaging.requirements import Requirement

from shipgym.packaging.checkout import image_name
from shipgym.rollouts.sessions import client_class
from shipping.containers import build, serving
from shipping.episodes import oracle_score, oracle_scores
from shipping.programs import TOOLS, clean_environment, run
from support import SPECS

pytestmark = [pytest.mark.shipping, pytest.mark.timeout(1200)]

DISCOVER = """
import json, sys
from openenv import AutoAction, AutoEnv
name, url, fields = sys.argv[1:]
action = AutoAction.from_env(name)(**json.loads(fields))
client = AutoEnv.from_env(name, base_url=url)
with client as env:
    env.reset(seed=0)
    print(type(client).__name__, type(action).__name__, type(env.step(action).observation).__name__)
"""

DESCRIBE = """
import importlib.metadata, json, sys
found = map(importlib.metadata.distribution, sys.argv[1:])
print(json.dumps([{"files": list(map(str, one.files)), "requires": one.requires} for one in found]))
"""


@pytest.fixture(scope="module")
def space_url(engine, space_image):
    with serving(engine, space_image) as (_, url):
        yield url


@pytest.fixture(scope="session")
def side_by_side(exported, tmp_path_factory):
    """The Python of a clean virtual environment into which every export is installed."""
    return clean_environment(tmp_path_factory.mktemp("venv"), *map(exported, SPECS)) / "python"


def test_the_folder_passes_static_validation(spec, exported):
    assert "Verdict: PASS" in run(TOOLS / "openenv", "validate", exported(spec), "--level", "static")


def test_its_image_passes_url_validation_and_plays(spec, space_url):
    assert "Verdict: PASS" in run(TOOLS / "openenv", "validate", "--url", space_url)
    assert oracle_scores(spec, space_url) == [1.0]


def test_its_image_passes_the_runtime_graders(spec, exported, space_url, tmp_path):
    manifest = OpenEnvYamlParser().parse(exported(spec))
    plan = load_runtime_plan(exported(spec), manifest.execution)
    evidence = collect_runtime_evidence(
        space_url, plan, episode_timeout_s=manifest.resources.episode_timeout_s
    )
    assert evidence.failure_reason is None
    subject = Subject(exported(spec), manifest, None, None, tmp_path, runtime_evidence=evidence)
    for grader in (RewardWellFormedGrader(), ObservationSchemaGrader(), StateContractGrader()):
        result = grader.run(subject)
        assert result.status is CheckStatus.PASS, result


def test_what_push_would_upload_builds_and_serves_the_page(spec, engine, exported, tmp_path):
    _prepare_staging_directory(exported(spec), spec.client_package, tmp_path, DEFAULT_PUSH_IGNORE_PATTERNS)
    image = build(engine, tmp_path, f"{image_name(spec.name)}:test-pushed")
    # The hub runs every Space as this user.
    with serving(engine, image, user="1000") as (_, url):
        page = httpx.get(f"{url}/web", follow_redirects=True, timeout=60, trust_env=False)
        assert page.is_success and "New episode" in page.text
        first = {"task_name": spec.environment.default_task}
        assert httpx.post(f"{url}/web/screen", json=first, timeout=60, trust_env=False).json()["board"]
        assert oracle_scores(spec, url) == [1.0]


def test_it_starts_under_the_uv_provider(spec, exported, tmp_path, monkeypatch):
    project = shutil.copytree(exported(spec), tmp_path / "space")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    # Only uv itself: with our own uvicorn on the path, a folder that lacked its own would still start.
    (tmp_path / "uv").symlink_to(TOOLS / "uv")
    others = [entry for entry in os.get_exec_path() if Path(entry) != TOOLS]
    monkeypatch.setenv("PATH", os.pathsep.join([str(tmp_path), *others]))
    monkeypatch.setenv("UV_PYTHON", os.path.realpath(sys.executable))

    async def play():
        starting = client_class(spec).from_env(
            "unused",
            use_docker=False,
            project_path=str(project),
            host="127.0.0.1",
            context_timeout_s=300,
            env_vars={"SHIPGYM_TOKEN": "open sesame"},
        )
        async with await starting as client:
            return await oracle_score(spec, client)

    assert asyncio.run(play()) == 1.0


def test_auto_env_and_auto_action_find_it(spec, exported, side_by_side, server_url, tmp_path):
    action = json.loads((exported(spec) / "validation/runtime.json").read_text())["actions"][0]
    arguments = (spec.name, server_url(spec.name), json.dumps(action))
    found = run(side_by_side, "-c", DISCOVER, *arguments, cwd=tmp_path, XDG_CACHE_HOME=str(tmp_path))
    assert found.split() == [spec.class_prefix + kind for kind in ("Env", "Action", "Observation")]


def test_installed_exports_share_no_file_and_need_only_openenv(side_by_side, tmp_path):
    names = [f"openenv-{image_name(spec.name)}" for spec in SPECS]
    installed = json.loads(run(side_by_side, "-c", DESCRIBE, *names, cwd=tmp_path))
    for spec, one in zip(SPECS, installed, strict=True):
        folders = {Path(file).parts[0] for file in one["files"] if ".dist-info/" not in file}
        assert folders == {spec.client_package}
        assert [Requirement(line).name for line in one["requires"]] == ["openenv"]
