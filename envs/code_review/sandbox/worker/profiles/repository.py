"""The profile that runs a repository's tests: it may change one scratch tree, and read Python and pytest."""

import os
import site
from importlib import import_module

from .. import limits
from . import LOOKING_AT_FILES, Profile, Requests, link_c_extensions

CHANGING_FILES = "fsync ftruncate rename renameat renameat2 rmdir symlink symlinkat unlink unlinkat"
# Libraries ask these of the process that they run in. None of them reaches another.
ABOUT_ITSELF = """
    access dup dup2 dup3 faccessat faccessat2 getegid geteuid getgid getpid getrandom gettid getuid madvise
    mprotect pread64 rt_sigaction rt_sigprocmask sched_getaffinity uname
"""
# What most suites import, so that no child has to.
COMMON = """
    argparse base64 calendar codecs collections.abc contextlib copy csv dataclasses datetime decimal doctest
    enum fractions functools hashlib html importlib.metadata io json logging pathlib pickle random re shutil
    string struct subprocess tempfile textwrap typing typing_extensions unicodedata unittest unittest.mock
    urllib.parse uuid
"""


def prepare(confined: bool) -> Requests:
    from .. import budget, interpreter, repeatable

    interpreter.forget_the_machine()
    import_module("mimetypes").knownfiles.clear()  # It would find the machine's, and fail to open them.
    site.setquit()
    site.sethelper()
    for name in COMMON.split():
        import_module(name)
    from ..trees import checks, compiling, entering, snippet, suite

    if confined:
        import_module("worker.confinement").require_landlock()
        link_c_extensions()
    budget.install()
    suite.warm_up()
    os.register_at_fork(after_in_child=repeatable.reset)
    inside = entering.Entrance(confined).inside
    return {
        "compile": compiling.compile_files,
        "tests": inside(suite.run_tests),
        "checks": inside(checks.run_checks),
        "snippet": inside(snippet.run_snippet),
    }


PROFILE = Profile(
    name="repository sandbox",
    module="worker.profiles.repository",
    prepare=prepare,
    cpu_seconds=limits.SUITE_CPU_SECONDS,
    memory_bytes=limits.SUITE_MEMORY_BYTES,
    reply_bytes=16 * 2**20,
    runs_at_once=limits.RUNS_AT_ONCE,
    system_calls=tuple(f"{LOOKING_AT_FILES} {CHANGING_FILES} {ABOUT_ITSELF}".split()),
    file_bytes=limits.FILE_BYTES,
)
