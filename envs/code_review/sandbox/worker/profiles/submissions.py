"""The profile that runs submitted code: no file, and only the system calls that every child has."""

import os

from .. import limits
from . import Profile, Requests


def prepare(_confined: bool) -> Requests:
    from .. import budget, interpreter, repeatable
    from ..threads import library

    interpreter.prepare()

    # These bring asyncio and logging, which must find the repeatable clock.
    from .. import awaiting, cases, snippets
    from ..threads import scheduled_cases, search

    awaiting.install()
    library.modules()  # Built once, here, and not in every child.
    budget.install()
    os.register_at_fork(after_in_child=interpreter.end_imports)
    os.register_at_fork(after_in_child=repeatable.reset)
    return {
        "cases": cases.run_cases,
        "scheduled_cases": scheduled_cases.run_scheduled_cases,
        "search_schedules": search.search_schedules,
        "execute": snippets.execute,
    }


PROFILE = Profile(
    name="sandbox",
    module="worker.profiles.submissions",
    prepare=prepare,
    cpu_seconds=limits.RUN_CPU_SECONDS,
    memory_bytes=limits.MEMORY_BYTES,
    reply_bytes=limits.REPLY_BYTES,
    runs_at_once=limits.RUNS_AT_ONCE,
)
