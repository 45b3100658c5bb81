"""A connection to a Ray cluster, for the commands that can spread their work over one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from shipgym.errors import UsageError
from shipgym.extras import require_extra


@contextmanager
def ray_cluster(address: str) -> Iterator[Any]:
    """Yields the `ray` module, connected."""
    require_extra("ray", "ray", "--ray")
    import ray

    try:
        ray.init(address, logging_level="ERROR", log_to_driver=False)
    except (ConnectionError, ValueError) as error:
        raise UsageError(f"No Ray cluster answers at {address}: {error}") from None
    try:
        yield ray
    finally:
        ray.shutdown()
