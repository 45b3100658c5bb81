from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=30,
    deadline=None,
    database=None,
    suppress_health_check=HealthCheck,
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def server_url():
    """Gives the URL of a real server for an environment's name, starting it on first use."""
    from shipgym.serving.local import local_server

    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(local_server(name)))
