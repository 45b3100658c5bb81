"""`queue`'s queues, for the scheduler."""

import heapq
from collections import deque
from collections.abc import Callable
from queue import Empty, Full
from types import GenericAlias
from typing import Any

from .locks import Lock
from .scheduler import pause, wait_until


class ShutDown(Exception):
    """Python has this from 3.13. Here every version does."""


class Queue:
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self.unfinished_tasks = 0
        self.is_shutdown = False
        self.mutex = Lock()
        self._init(maxsize)

    def __class_getitem__(cls, item: object) -> GenericAlias:
        return GenericAlias(cls, item)

    def qsize(self) -> int:
        self._wait_for_the_mutex()
        return len(self.queue)

    def empty(self) -> bool:
        self._wait_for_the_mutex()
        return not self.queue

    def full(self) -> bool:
        self._wait_for_the_mutex()
        return not self._has_room()

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        self._wait(self._has_room, timeout if block else 0, "room in a queue")
        if self.is_shutdown:
            raise ShutDown
        if not self._has_room():
            raise Full
        self._put(item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        self._wait(lambda: self.queue, timeout if block else 0, "an item of a queue")
        if not self.queue:
            raise ShutDown if self.is_shutdown else Empty
        return self._get()

    def put_nowait(self, item: object) -> None:
        self.put(item, block=False)

    def get_nowait(self) -> Any:
        return self.get(block=False)

    def task_done(self) -> None:
        self._wait_for_the_mutex()
        if not self.unfinished_tasks:
            raise ValueError("task_done() called too many times")
        self.unfinished_tasks -= 1
        pause()

    def join(self) -> None:
        wait_until(lambda: not self.unfinished_tasks, None, lambda: "a queue's tasks to be done")

    def shutdown(self, immediate: bool = False) -> None:
        self._wait_for_the_mutex()
        self.is_shutdown = True
        if immediate:
            self.unfinished_tasks = max(0, self.unfinished_tasks - len(self.queue))
            self.queue.clear()
        pause()

    def _has_room(self) -> bool:
        return not 0 < self.maxsize <= len(self.queue)

    def _wait(self, is_ready: Callable[[], object], timeout: float | None, what: str) -> None:
        while True:
            in_time = wait_until(lambda: is_ready() or self.is_shutdown, timeout, lambda: what)
            self._wait_for_the_mutex()  # Its holder may undo what was waited for.
            if is_ready() or self.is_shutdown or not in_time:
                return

    def _wait_for_the_mutex(self) -> None:
        """The methods are atomic without it, so only code that takes it by name ever holds it."""
        if self.mutex.locked():
            wait_until(lambda: not self.mutex.locked(), None, lambda: "a queue's mutex")

    def _init(self, maxsize: int) -> None:
        self.queue: Any = deque()

    def _put(self, item: object) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()


class LifoQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> Any:
        return self.queue.pop()


class PriorityQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _put(self, item: Any) -> None:
        heapq.heappush(self.queue, item)

    def _get(self) -> Any:
        return heapq.heappop(self.queue)
