"""What the kernel refuses a child: every system call, and with Landlock every file, that it does not need."""

import ctypes
import errno
import fcntl
import mmap
import os
import signal
import stat
import termios
from collections.abc import Iterable
from pathlib import Path

import pyseccomp
from landlock import FSAccess, LandlockError, Ruleset
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, NE, Arg

from .profiles import Profile

# None of these opens anything, starts anything, signals anyone or waits.
HARMLESS_CALLS = ("read", "write", "close", "brk", "munmap", "clock_gettime", "rt_sigreturn", "exit_group")

# Copying a file calls these, and Landlock would not keep them to the scratch tree.
ONLY_PRETENDED = ("chmod", "fchmod", "fchmodat", "utimensat")

CHANGES_A_FILE = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
PR_SET_PDEATHSIG = 1
PR_SET_DUMPABLE = 4
PR_SET_NO_NEW_PRIVS = 38
MAP_TYPE = 0xF
MREMAP_MAYMOVE = 1
FUTEX_OPERATION = 0x7F
FUTEX_WAKE = 1
FUTEX_WAITS = (0, 9)


class Confinement:
    """Built once in the server, and applied in each child."""

    def __init__(self, profile: Profile) -> None:
        self._server = os.getpid()
        self._prctl = ctypes.CDLL(None).prctl
        self._filter = _system_call_filter(profile)
        if not profile.file_bytes:  # The server needs no more files either, and each child inherits this.
            _forbid_files(but=profile.readable() if profile.readable else ())

    def apply(self) -> None:
        self._prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        if os.getppid() != self._server:
            raise ProcessLookupError("the fork server has died")
        self._prctl(PR_SET_DUMPABLE, ctypes.c_ulong(0))  # A crash hands nothing to a core collector.
        self._filter.load()


def _forbid_files(but: Iterable[Path]) -> None:
    """A second wall behind the filter, where the kernel has Landlock."""
    try:
        rules = Ruleset()
    except (LandlockError, ValueError):  # The second, if it cannot parse the version of such a kernel.
        return
    for path in filter(Path.exists, but):
        rules.allow(path, rules=FSAccess.READ_FILE)
        rules.allow(path.parent, rules=FSAccess.READ_DIR)  # An import lists the folder first.
    rules.apply()


def require_landlock() -> None:
    try:
        Ruleset()
    except (LandlockError, ValueError):
        raise SystemExit("Running a repository's tests needs a kernel with Landlock.") from None


def keep_to(scratch: Path, readable: Iterable[Path], listable: Iterable[Path]) -> None:
    """The only wall around the files of a child that may write, so any failure here must end it."""
    rules = Ruleset()
    special = FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK | FSAccess.MAKE_FIFO | FSAccess.MAKE_SOCK
    rules.allow(scratch, rules=FSAccess.all() & ~special & ~FSAccess.EXECUTE)
    rules.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    rules.allow(*readable, rules=FSAccess.READ_FILE)
    rules.allow(*listable, rules=FSAccess.READ_DIR)
    rules.apply()


def _allow_writing(rules: pyseccomp.SyscallFilter) -> None:
    for name, flags in (("open", 1), ("openat", 2)):
        # Early versions of Landlock let a file be emptied through a descriptor that is for reading.
        rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    for name, mode in (("mkdir", 1), ("mkdirat", 2)):  # A folder must stay open to its measuring and removal.
        rules.add_rule(ALLOW, name, Arg(mode, MASKED_EQ, stat.S_IRWXU, stat.S_IRWXU))
    for name in ONLY_PRETENDED:
        rules.add_rule(ERRNO(0), name)
    rules.add_rule(ERRNO(errno.ENOTSUP), "listxattr")
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, command))
    rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, termios.FIOCLEX))
    rules.add_rule(ALLOW, "mmap", Arg(3, MASKED_EQ, MAP_TYPE, mmap.MAP_PRIVATE))  # To load a C extension.
    rules.add_rule(ALLOW, "prctl", Arg(0, EQ, PR_SET_NO_NEW_PRIVS))
    for name in ("landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self"):
        rules.add_rule(ALLOW, name)


def _system_call_filter(profile: Profile) -> pyseccomp.SyscallFilter:
    # An error, not a kill: the code sees a PermissionError, on the line that caused it.
    rules = pyseccomp.SyscallFilter(ERRNO(errno.EPERM))
    rules.set_attr(pyseccomp.Attr.ACT_BADARCH, ERRNO(errno.EPERM))
    for name in (*HARMLESS_CALLS, *profile.system_calls):
        rules.add_rule(ALLOW, name)
    rules.add_rule(ALLOW, "setitimer", Arg(0, EQ, signal.ITIMER_PROF))
    if profile.file_bytes:
        _allow_writing(rules)
    elif profile.readable:
        rules.add_rule(ALLOW, "open", Arg(1, MASKED_EQ, CHANGES_A_FILE, 0))
        rules.add_rule(ALLOW, "openat", Arg(2, MASKED_EQ, CHANGES_A_FILE, 0))

    # Only what malloc asks for. Shared or scattered mappings can hold memory that the limit does not count.
    rules.add_rule(ALLOW, "mmap", Arg(0, EQ, 0), Arg(3, EQ, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS))
    rules.add_rule(ALLOW, "mremap", Arg(3, EQ, MREMAP_MAYMOVE))

    # No other thread can release a lock. A wait with a time limit ends at once. One without is interrupted
    # each time that it is tried, so a deadlock spends CPU time and meets the same limit as an endless loop.
    rules.add_rule(ALLOW, "futex", Arg(1, MASKED_EQ, FUTEX_OPERATION, FUTEX_WAKE))
    for operation in FUTEX_WAITS:
        wait = Arg(1, MASKED_EQ, FUTEX_OPERATION, operation)
        rules.add_rule(ERRNO(errno.ETIMEDOUT), "futex", wait, Arg(3, NE, 0))
        rules.add_rule(ERRNO(errno.EINTR), "futex", wait, Arg(3, EQ, 0))
    return rules
