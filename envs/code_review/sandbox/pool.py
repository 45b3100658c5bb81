"""Hands out the children of one profile's fork server, and replaces that server when it is lost."""

import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Self, cast

from code_review.sandbox.processes import Child, ForkServer, ServerLost
from code_review.sandbox.worker.profiles import Profile
from shipgym.core.offloading import when_abandoned
from shipgym.errors import EnvironmentFault

_shared: dict[tuple[int, type, bool], "Pool"] = {}


class Pool:
    """Safe to share among threads. If children `may_block`, a late one is to blame, and not the machine."""

    def __init__(self, profile: Profile, confined: bool, may_block: bool = False) -> None:
        self._profile = profile
        self._confined = confined
        self._may_block = may_block
        self._server: ForkServer | None = None
        self._server_lock = threading.Lock()
        self._places = threading.BoundedSemaphore(profile.runs_at_once)

    @property
    def confined(self) -> bool:
        return self._confined

    def shared(self) -> Self:
        """The one pool like this that the whole process uses. A forked process gets its own."""
        return cast(Self, _shared.setdefault((os.getpid(), type(self), self._confined), self))

    def close(self) -> None:
        """Stop the fork server and its children. A later call starts another."""
        with self._server_lock:
            if self._server is not None:
                self._server.stop()

    @contextmanager
    def _child(self) -> Iterator[Child]:
        with self._places:
            try:
                server = self._running_server()
                with closing(server.fork(self._may_block)) as child:
                    when_abandoned(child.abandon)
                    yield child
            except ServerLost:
                with self._server_lock:
                    server.stop()
                raise
            except OSError as error:
                raise EnvironmentFault(f"The {self._profile.name} cannot start a run: {error}") from error

    def _running_server(self) -> ForkServer:
        with self._server_lock:
            if self._server is None or not self._server.is_running():
                self._server = ForkServer(self._profile, self._confined)
            return self._server
