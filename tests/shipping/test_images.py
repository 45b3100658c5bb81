"""Each environment's image, built from the checkout and run locked down."""

import asyncio
import json
import re

import httpx
import pytest
from packaging.utils import canonicalize_name

from shipgym.core.registry import load_spec
from shipgym.packaging.manifest import read_manifest
from shipgym.packaging.sources import server_requirements
from shipgym.rollouts.sessions import client_class
from shipgym.serving.credentials import BLANK_TOKEN
from shipping.containers import LoopbackProvider, output_of, serving, started
from shipping.episodes import oracle_score, oracle_scores
from shipping.programs import uv_install
from support import ROOT, SPECS, eventually, exchange, socket_to

pytestmark = [pytest.mark.shipping, pytest.mark.timeout(1200)]

INVENTORY = """
import importlib.metadata, json, os, pathlib, sys, sysconfig
from importlib.util import cache_from_source, find_spec
sources = pathlib.Path(sysconfig.get_path("purelib")).glob("*/__init__.py")
print(json.dumps({
    "uid": os.getuid(),
    "distributions": [found.name for found in importlib.metadata.distributions()],
    "environments": [name for name in sys.argv[1:] if find_spec(name)],
    "uncompiled": [str(path) for path in sources if not os.path.exists(cache_from_source(path))],
}))
"""

REVIEWS = """
import shipgym
from shipgym.core.seeding import Draw
spec, review = shipgym.load_spec("code_review"), shipgym.make("code_review")
for task_name in ("pull_request", "escaped_bug"):
    for split in review.list_splits():
        act = spec.policy("oracle", Draw(task_name, 0, split), review.settings)
        seen = review.reset(0, task_name=task_name, split=split)
        while not seen.done:
            seen = review.step(act(seen))
        print(seen.score)
"""


def sandbox_tests(spec):
    return sorted((ROOT / "tests" / spec.name).glob("test_sandbox*.py"))


def health_check(container):
    kind, *command = container.attrs["Config"]["Healthcheck"]["Test"]
    assert kind == "CMD"
    return command


def test_the_oracle_plays_through_from_docker_image_with_a_token(spec, image):
    async def play():
        variables = {"SHIPGYM_TOKEN": "open sesame"}
        starting = client_class(spec).from_docker_image(image, LoopbackProvider(), env_vars=variables)
        async with await starting as client:
            assert httpx.get(f"{client.base_url}/schema", trust_env=False).status_code == 401
            return await oracle_score(spec, client)

    assert asyncio.run(play()) == 1.0


def test_64_sessions_play_at_once_within_the_declared_resources(spec, engine, image):
    declared = read_manifest(spec.name)["validation"]["resources"]
    assert declared["memory_mb"] <= 1024
    limits = {
        "mem_limit": f"{declared['memory_mb']}m",
        "memswap_limit": f"{declared['memory_mb']}m",
        "cpu_period": 100_000,
        "cpu_quota": int(100_000 * declared["cpu"]),
        "tmpfs": {"/tmp": f"size={declared['disk_mb']}m,mode=1777"},
    }
    with serving(engine, image, **limits) as (container, url):
        assert oracle_scores(spec, url, sessions=64) == [1.0] * 64
        assert "Traceback" not in container.logs().decode()


def test_the_container_is_really_locked_down(engine, image):
    script = (
        "cat /proc/self/status /proc/self/mounts /sys/fs/cgroup/pids.max /sys/fs/cgroup/pids/pids.max; true"
    )
    seen = output_of(engine, image, ["sh", "-c", script])
    for line in (r"Uid:\s+65532\s.*", r"CapBnd:\s+0+", r"NoNewPrivs:\s+1", r"\S+ / \S+ ro,.*", "256"):
        assert re.search(f"^{line}$", seen, re.MULTILINE), line


@pytest.mark.parametrize(
    "spec", list(filter(sandbox_tests, SPECS)), ids=lambda spec: spec.name, indirect=True
)
def test_the_sandbox_confines_inside_the_container(spec, engine, image, tmp_path):
    tests = sandbox_tests(spec)
    uv_install("--python-version", "3.11", "--target", tmp_path / "pytest", "pytest")
    report = output_of(
        engine,
        image,
        [
            "python",
            "-m",
            "pytest",
            "-q",
            "-rs",
            "--tb=short",
            "-p",
            "no:cacheprovider",
            *(f"/tests/{test.name}" for test in tests),
        ],
        volumes=[f"{tmp_path / 'pytest'}:/pytest:ro", *(f"{test}:/tests/{test.name}:ro" for test in tests)],
        environment={"PYTHONPATH": "/pytest"},
        init=True,
    )
    assert " passed" in report and " skipped" not in report


def test_variables_set_it_up_and_sigterm_stops_it_cleanly(engine, image):
    variables = {"PORT": "7860", "SHIPGYM_MAX_SESSIONS": "1"}
    with serving(engine, image, port=7860, environment=variables) as (container, url):
        assert container.exec_run(health_check(container)).exit_code == 0
        # Gradio is pure Python, but it would have loaded these compiled libraries.
        loaded = container.exec_run(["cat", "/proc/1/maps"]).output.decode()
        assert "/pydantic_core/" in loaded and "/pandas/" not in loaded and "/PIL/" not in loaded
        with socket_to(url) as first, socket_to(url) as second:
            assert exchange(first, {"type": "reset", "data": {}})["type"] == "observation"
            assert json.loads(second.recv(timeout=60))["data"]["code"] == "CAPACITY_REACHED"
            container.kill("SIGTERM")
            assert container.wait(timeout=20)["StatusCode"] == 0
        assert "Traceback" not in container.logs().decode()


def test_a_blank_token_stops_it_with_one_line(engine, image):
    with started(engine, image, environment={"SHIPGYM_TOKEN": ""}, network_mode="none") as container:
        assert container.wait(timeout=120)["StatusCode"] == 1
        assert container.logs().decode().splitlines() == [f"Error: {BLANK_TOKEN}"]


def test_it_is_healthy_with_no_network_and_unhealthy_with_no_server(engine, image):
    with started(engine, image, network_mode="none") as container:
        check = health_check(container)
        eventually(lambda: container.exec_run(check).exit_code == 0, seconds=120)
        assert container.exec_run(check, environment={"PORT": "8001"}).exit_code == 1


def test_the_image_holds_only_what_its_environment_needs(spec, engine, image):
    command = ["python", "-c", INVENTORY, *(other.name for other in SPECS)]
    found = json.loads(output_of(engine, image, command, user=None))
    assert (found["uid"], found["environments"], found["uncompiled"]) == (65532, [spec.name], [])
    pinned = {pin.partition("==")[0] for pin in server_requirements(spec.name, "requirements.txt")}
    assert set(map(canonicalize_name, found["distributions"])) - pinned == {"shipgym"}
    assert not pinned & {"matplotlib", "scipy"}
    assert engine.images.get(image).labels["org.opencontainers.image.title"] == f"shipgym-{spec.name}"


@pytest.mark.parametrize("spec", [load_spec("code_review")], ids=["code_review"], indirect=True)
def test_real_packages_are_reviewed_with_no_network(engine, image):
    scores = output_of(engine, image, ["python", "-c", REVIEWS], network_mode="none")
    assert scores.split() == ["1.0"] * 6
