"""The fork server: forks a child for each pair of sockets that it is sent, and reports how each ends.

It never reads a request or a reply, so a child inherits nothing of an earlier run.
"""

import gc
import os
import select
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

from . import child, protocol
from .profiles import Profile


def main(profile: Profile, confined: bool) -> None:
    if confined and sys.platform != "linux":
        sys.exit("Confinement needs Linux.")
    requests = profile.prepare(confined)
    confine = None
    if confined:
        from .confinement import Confinement  # Its libraries exist only on Linux.

        confine = Confinement(profile).apply
    # A collection in a child would otherwise write to, and so copy, every page of the server's objects.
    gc.freeze()
    Server(socket.socket(fileno=0), partial(child.main, profile, requests, confine)).serve()


class Server:
    def __init__(self, control: socket.socket, become_child: Callable[[int], NoReturn]) -> None:
        self._control = control
        self._become_child = become_child
        self._lifelines: dict[int, socket.socket] = {}  # By process id, until the caller hangs up.

    def serve(self) -> None:
        """Work until the caller's end of the control socket closes, as it does however the caller dies."""
        child_ended, wakeup = socket.socketpair()
        wakeup.setblocking(False)
        signal.set_wakeup_fd(wakeup.fileno())
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.pthread_sigmask(signal.SIG_SETMASK, [])  # The mask of the thread that started us.
        self._control.sendall(protocol.READY)
        while True:
            readable, _, _ = select.select([self._control, child_ended, *self._lifelines.values()], [], [])
            self._kill_abandoned(readable)
            if child_ended in readable:
                child_ended.recv(4096)
                self._report_endings()
            if self._control in readable:
                _, descriptors, _, _ = socket.recv_fds(self._control, 1, 2)
                if not descriptors:
                    os.killpg(os.getpid(), signal.SIGKILL)  # The server leads the group of its children.
                self._fork(channel=descriptors[0], lifeline=socket.socket(fileno=descriptors[1]))

    def _fork(self, channel: int, lifeline: socket.socket) -> None:
        try:
            pid = os.fork()
        except OSError:
            _report(lifeline, protocol.NOT_FORKED, 0.0)
        else:
            if pid == 0:
                self._become_child(channel)
            self._lifelines[pid] = lifeline
        os.close(channel)

    def _kill_abandoned(self, readable: list[socket.socket]) -> None:
        for pid, lifeline in list(self._lifelines.items()):
            if lifeline in readable:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
                self._lifelines.pop(pid).close()

    def _report_endings(self) -> None:
        with suppress(ChildProcessError):
            while True:
                pid, status, usage = os.wait4(-1, os.WNOHANG)
                if pid == 0:
                    return
                if lifeline := self._lifelines.pop(pid, None):
                    _report(lifeline, os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime)


def _report(lifeline: socket.socket, exit_code: int, cpu_seconds: float) -> None:
    with lifeline, suppress(OSError):  # The caller may have hung up.
        lifeline.sendall(protocol.ENDING.pack(exit_code, cpu_seconds))
