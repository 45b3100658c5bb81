"""`queue`'s queues, for the scheduler."""

import heapq
from queue import Empty, Full
from types import GenericAlias
from typing import Any

from .scheduler import pause, wait_until


class Queue:
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self.queue: list[Any] = []
        self.unfinished_tasks = 0

    def __class_getitem__(cls, item: object) -> GenericAlias:
        return GenericAlias(cls, item)

    def qsize(self) -> int:
        return len(self.queue)

    def empty(self) -> bool:
        return not self.queue

    def full(self) -> bool:
        return 0 < self.maxsize <= len(self.queue)

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        if not wait_until(lambda: not Queue.full(self), timeout if block else 0, lambda: "room in a queue"):
            raise Full
        self._put(item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        if not wait_until(lambda: self.queue, timeout if block else 0, lambda: "an item of a queue"):
            raise Empty
        return self._get()

    def put_nowait(self, item: object) -> None:
        self.put(item, block=False)

    def get_nowait(self) -> Any:
        return self.get(block=False)

    def task_done(self) -> None:
        if not self.unfinished_tasks:
            raise ValueError("task_done() called too many times")
        self.unfinished_tasks -= 1
        pause()

    def join(self) -> None:
        wait_until(lambda: not self.unfinished_tasks, None, lambda: "a queue's tasks to be done")

    def _put(self, item: object) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.pop(0)


class LifoQueue(Queue):
    def _get(self) -> Any:
        return self.queue.pop()


class PriorityQueue(Queue):
    def _put(self, item: object) -> None:
        heapq.heappush(self.queue, item)

    def _get(self) -> Any:
        return heapq.heappop(self.queue)
