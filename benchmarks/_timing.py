"""A stopwatch."""

import time
from collections.abc import Callable


def milliseconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    began = time.perf_counter()
    work(*arguments, **options)
    return 1000 * (time.perf_counter() - began)
