"""A test here that asks for `spec` runs over every registered environment."""

import os
from functools import cache

import docker
import pytest

from shipgym.packaging.checkout import DEFAULT_ENVIRONMENT, image_name
from shipgym.packaging.folder import write_folder
from shipgym.packaging.space import space_files
from shipping.containers import build
from support import ROOT, SPECS


@pytest.fixture(scope="session", params=SPECS, ids=lambda spec: spec.name)
def spec(request):
    return request.param


@pytest.fixture(scope="session")
def engine():
    try:
        client = docker.from_env(timeout=1200)
    except docker.errors.DockerException as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No container engine answers: {error}")
    yield client
    client.close()


@pytest.fixture(scope="session")
def image(engine, spec):
    # The default environment is built with no argument, which shows that it is the default.
    arguments = {} if spec.name == DEFAULT_ENVIRONMENT else {"ENVIRONMENT": spec.name}
    return build(engine, ROOT, f"{image_name(spec.name)}:test", arguments)


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """Gives the export of a spec, written on first use. Tests leave it as it is."""
    specs = {spec.name: spec for spec in SPECS}

    @cache
    def export(name):
        folder = tmp_path_factory.mktemp(name)
        write_folder(space_files(specs[name]), folder)
        return folder

    return lambda spec: export(spec.name)


@pytest.fixture(scope="session")
def space_image(engine, spec, exported):
    return build(engine, exported(spec), f"{image_name(spec.name)}:test-space")
