"""The profile that runs pylint: it may read the standard library, and change nothing."""

import gc
import signal
import site
from importlib import import_module

from .. import protocol
from . import LOOKING_AT_FILES, Profile, Requests, link_c_extensions, standard_modules


def prepare(confined: bool) -> Requests:
    gc.disable()  # Nearly all that the warm-up builds is kept, so collecting meanwhile is wasted.
    site.main()  # pylint knows the builtins of its own process, and this adds `exit` and `help`.
    from code_review.tools.warm_pylint import WarmPylint

    if confined:
        import_module("worker.confinement")  # The warm-up hides its libraries.
        link_c_extensions()  # pylint imports these to see what is in them.
    pylint = WarmPylint()
    gc.set_threshold(50_000)
    gc.enable()
    signal.signal(signal.SIGPROF, signal.SIG_DFL)

    def lint(source: str, cpu_seconds: float = 0) -> None:
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # It ends the worker; 0 leaves the profile's limit.
        protocol.send("linted", findings=list(map(vars, pylint.lint(source))))

    return {"lint": lint}


PROFILE = Profile(
    name="linter",
    module="worker.profiles.lint",
    prepare=prepare,
    cpu_seconds=10,
    memory_bytes=512 * 2**20,
    reply_bytes=64 * 2**20,
    runs_at_once=8,
    system_calls=tuple(LOOKING_AT_FILES.split()),
    readable=standard_modules,
)
