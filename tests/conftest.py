from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from small_repository.building import in_place_of_the_bundled_index

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=30,
    deadline=None,
    database=None,
    suppress_health_check=HealthCheck,
)
settings.load_profile("quick")


def pytest_configure(config):
    stack = ExitStack()
    stack.enter_context(in_place_of_the_bundled_index())
    config.add_cleanup(stack.close)


@pytest.fixture(scope="session")
def server_url():
    """Gives the URL of a real server for an environment's name, starting it on first use."""
    from shipgym.serving.local import local_server

    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(local_server(name)))
