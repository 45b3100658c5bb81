"""A real Ray cluster of two nodes on this machine. `make test-training` installs what this needs."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

from small_repository.building import MINED, write_repository
from support import eventually, shipgym

if not find_spec("ray"):
    pytest.skip("Ray is not installed", allow_module_level=True)

RUN = ["run", "log_triage", "--policy", "random", "--task", "cascading_failure", "--episodes", "1000"]
NODE = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 100_000_000}


@pytest.fixture
def cluster_utils(tmp_path, monkeypatch):
    """Keeps Ray on loopback. Without a bootstrap file it asks the clouds' metadata hosts where it is."""
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    return pytest.importorskip("ray.cluster_utils")


@pytest.mark.timeout(900)
def test_1000_episodes_match_a_local_run_even_if_a_node_is_lost(tmp_path, cluster_utils):
    local, whole, disturbed = (tmp_path / f"{name}.jsonl" for name in ("local", "whole", "disturbed"))
    assert shipgym(*RUN, "--out", local).returncode == 0
    cluster = cluster_utils.Cluster(initialize_head=True, head_node_args=NODE | {"include_dashboard": False})
    try:
        second = cluster.add_node(**NODE)
        assert shipgym(*RUN, "--ray", cluster.address, "--out", whole).returncode == 0
        command = [sys.executable, "-m", "shipgym", *RUN, "--ray", cluster.address, "--out", disturbed]
        with subprocess.Popen(command) as process:
            eventually(lambda: disturbed.exists() and disturbed.read_bytes().count(b"\n") > 300, 200)
            assert process.poll() is None
            cluster.remove_node(second, allow_graceful=False)
        assert process.returncode == 0
    finally:
        cluster.shutdown()
    expected = sorted(local.read_text().splitlines())
    assert len(expected) == 1000
    assert sorted(whole.read_text().splitlines()) == expected == sorted(disturbed.read_text().splitlines())


def test_mining_on_a_cluster_gives_the_same_problems(tmp_path, cluster_utils):
    cluster = cluster_utils.Cluster(initialize_head=True, head_node_args=NODE | {"include_dashboard": False})
    try:
        arguments = ("--out", tmp_path / "out", "--commits", 1, "--ray", cluster.address)
        assert shipgym("corpus", "mine", write_repository(tmp_path / "pantry"), *arguments).returncode == 0
    finally:
        cluster.shutdown()
    _, change = (tmp_path / "out" / MINED.name).read_text().splitlines()
    assert change in MINED.read_text().splitlines()
