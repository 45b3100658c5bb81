"""What the manifests, the locks and the generated files say is true. These need no engine."""

import ast
import json
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
import yaml
from fastapi.testclient import TestClient
from openenv.core.rubrics import Rubric
from openenv.validation import Level, Verdict, run_validation
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from uvicorn.importer import import_from_string

from shipgym.packaging.checkout import root_files
from shipgym.packaging.manifest import PROBE, read_manifest
from shipgym.packaging.sources import package_folder, required_text, requirements, server_requirements
from support import ROOT, SPECS


@pytest.mark.parametrize("filename", ["Dockerfile", "compose.yaml", "openenv.yaml"])
def test_the_generated_files_are_fresh(filename):
    assert (ROOT / filename).read_text() == root_files()[filename], "run `make manifests`"


def test_compose_starts_every_environment_on_a_loopback_port_of_its_own():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    assert {service["build"]["args"]["ENVIRONMENT"] for service in services.values()} == {
        spec.name for spec in SPECS
    }
    ports = {port for service in services.values() for port in service["ports"]}
    assert len(ports) == len(SPECS) and all(port.startswith("127.0.0.1:") for port in ports)


def test_compose_passes_on_each_documented_setting_and_invents_no_value():
    table = (ROOT / "docs/serving.md").read_text().partition("\nAn environment's own flags")[0]
    wanted = set(re.findall(r"SHIPGYM_\w+", table)) - {"SHIPGYM_HOST"}
    assert "SHIPGYM_TOKEN" in wanted
    for service in yaml.safe_load((ROOT / "compose.yaml").read_text())["services"].values():
        assert sorted(service["environment"]) == sorted(wanted)


def test_the_root_manifest_is_valid_and_names_files_that_exist(tmp_path):
    (tmp_path / "openenv.yaml").write_text((ROOT / "openenv.yaml").read_text())
    report = run_validation(tmp_path, max_level=Level.STATIC)
    assert report.verdict is Verdict.PASS and report.manifest.name == "project_manager_env"
    execution = report.manifest.execution
    assert (ROOT / execution.dockerfile).is_file() and (ROOT / execution.probe_path).is_file()


def test_the_manifest_describes_its_environment(spec):
    manifest, environment = read_manifest(spec.name), spec.environment()
    assert (manifest["name"], manifest["version"], manifest["description"]) == (
        spec.client_package,
        environment.version,
        environment.description,
    ), f"update envs/{spec.name}/openenv.yaml, then run `make manifests`"
    assert TestClient(import_from_string(manifest["app"])).get("/metadata").json()["name"] == spec.name

    report = run_validation(package_folder(spec.name), max_level=Level.STATIC)
    assert report.verdict is Verdict.PASS
    declared = report.manifest.capabilities
    sizes = {split: environment.num_tasks(split) for split in environment.list_splits()}
    assert declared.task_api and declared.declared_task_count == sizes
    environment.reset(seed=0)
    assert declared.rubric_tree == isinstance(environment.rubric, Rubric)


def test_the_probe_plays_a_whole_episode(spec):
    probe = json.loads(required_text(spec.name, PROBE))
    environment = spec.environment()
    environment.reset(seed=probe["reset"]["seed"], **probe["reset"]["options"])
    assert [environment.step(action) for action in probe["actions"]][-1].done


def test_images_pin_the_versions_that_are_tested(spec):
    tested = set(map(_version, requirements(ROOT / "requirements/dev.txt")))
    pins = server_requirements(spec.name, "requirements.txt")
    assert set(map(_version, pins)) <= tested, "run `make lock`"

    ranges = server_requirements(spec.name, "requirements.in")
    assert set(map(_name, ranges)) <= set(map(_name, pins)), "run `make lock`"
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert set(ranges) <= set(project["dependencies"]), "pyproject.toml and requirements.in disagree"


def test_whatever_a_server_imports_is_pinned_for_its_image(spec):
    pinned = set(map(_name, server_requirements(spec.name, "requirements.txt")))
    providers = packages_distributions()
    folders = map(package_folder, ("shipgym.core", "shipgym.serving", spec.name))
    # `make lint` holds that no server imports the solver.
    paths = [path for folder in folders for path in folder.rglob("*.py") if path.parent.name != "solving"]
    imported = {module for path in paths for module in _imports(path)}
    unpinned = {
        module
        for module in imported - sys.stdlib_module_names - {"shipgym", spec.name}
        if module in providers and pinned.isdisjoint(map(canonicalize_name, providers[module]))
    }
    assert not unpinned, "add them to a requirements.in, then run `make lock`"


def _name(requirement):
    return canonicalize_name(Requirement(requirement).name)


def _version(pin):
    return _name(pin), Requirement(pin).specifier


def _imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.partition(".")[0]
