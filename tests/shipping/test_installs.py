"""Shipgym itself, installed outside the checkout."""

import json
import os
import shutil

import pytest

from rollouts.stand_in import call
from shipping.programs import TOOLS, clean_environment, run, uv_install
from support import ROOT, SPECS, blocks

pytestmark = [pytest.mark.shipping, pytest.mark.timeout(1200)]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the checkout as it would be if it were committed now."""
    copy = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@localhost", "commit", "-m", "Copy", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built by way of the source distribution, so that a file missing from either is missed here."""
    folder = tmp_path_factory.mktemp("dist")
    run(TOOLS / "uv", "build", "--out-dir", folder, repository)
    return next(folder.glob("*.whl"))


def check_demo(programs, folder):
    scores = json.loads(run(programs / "shipgym", "demo", "--json", cwd=folder))["scores"]
    assert {(row["env"], row["oracle"]) for row in scores} == {(spec.name, 1.0) for spec in SPECS}
    assert (folder / "outputs/demo/reward_curve.png").read_bytes().startswith(b"\x89PNG")


def test_the_wheel_runs_the_demo_and_exports(wheel, tmp_path):
    programs = clean_environment(tmp_path / "venv", wheel)
    check_demo(programs, tmp_path)
    run(programs / "shipgym", "export", SPECS[0].name, "--out", "space", cwd=tmp_path)
    assert "--hash=" in (tmp_path / "space/src/shipgym/serving/requirements.txt").read_text()


def test_the_bridges_snippets_run_from_the_wheel_once_their_extras_are_installed(wheel, endpoint, tmp_path):
    programs = clean_environment(tmp_path / "venv", wheel)
    [gymnasium], (inspect, mcp, *_) = blocks("docs/bridges.md", "python"), blocks("docs/bridges.md", "sh")
    for extra in ("gymnasium", "inspect"):
        with pytest.raises(AssertionError, match=rf"pip install 'shipgym\[{extra}\]'"):
            run(programs / "python", "-c", f"import shipgym.bridges.{extra}", cwd=tmp_path)
    uv_install("--python", programs.parent, f"shipgym[gymnasium,inspect,mcp] @ {wheel.as_uri()}")

    assert run(programs / "python", "-c", gymnasium, cwd=tmp_path).startswith("True ")
    endpoint.answer = lambda request: call("done", "{}")
    variables = {
        "PATH": f"{programs}:{os.environ['PATH']}",
        "LOCAL_API_KEY": "none",
        "LOCAL_BASE_URL": endpoint.url,
    }
    assert "stderr" in run(
        "sh", "-c", inspect.replace("openai/", "openai-api/local/"), cwd=tmp_path, **variables
    )
    assert len(endpoint.requests) == 2
    ping = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"})
    until_answered = f"(echo '{ping}'; timeout 120 sh -c 'until [ -s answer ]; do sleep 1; done')"
    run("sh", "-c", f"{until_answered} | {mcp.strip()} > answer", cwd=tmp_path, **variables)
    assert json.loads((tmp_path / "answer").read_text())["result"] == {}


def test_pip_installs_from_git_and_the_demo_runs(repository, tmp_path):
    # uv installs the declared dependencies first, because pip takes minutes over them.
    programs = clean_environment(tmp_path / "venv", "pip", "--requirement", repository / "pyproject.toml")
    run(programs / "pip", "install", f"git+{repository.as_uri()}", cwd=tmp_path)
    check_demo(programs, tmp_path)
