"""Runs one schedule. Each thread is a greenlet, which gives way only in `step`, `pause` and `wait_until`.

Threads are known by number outside this file, so nothing that submitted code holds leads to the scheduler.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar

from greenlet import getcurrent, greenlet

from .. import budget, protocol, repeatable
from .strategies import Strategy

MAIN = 0


class Abandoned(BaseException):
    """Unwinds a thread whose schedule is over."""


@dataclass
class Wait:
    is_over: Callable[[], object]
    deadline: int | None
    describe: Callable[[], str]


@dataclass
class Task:
    number: int
    stack: greenlet
    line: int = 0
    wait: Wait | None = None


class Scheduler:
    active: ClassVar["Scheduler"]

    def __init__(self, strategy: Strategy, steps_allowed: int, early_time_outs: bool) -> None:
        self.steps = 0
        self.log: list[tuple[int, int, int]] = []
        """Each (thread, line, place) that was reached while there was more than one thread."""
        self.waits: list[str] = []
        """After a deadlock, what each thread was waiting for."""
        self.handles: dict[int, Any] = {}
        """The `threading.Thread` of each thread."""
        self.threads_named = 0
        self.could_time_out = False
        """Whether a wait had a time-out that was still to come."""
        self.running: Task | None = None
        self.alive: dict[int, Task] = {}
        self.turn_ends = 0
        self.hub = getcurrent()
        self.strategy = strategy
        self._steps_allowed = steps_allowed
        self._early_time_outs = early_time_outs
        self._spawned = 0

    def run(self, main: Callable[[], object]) -> str | None:
        """Run until `main` returns. If it never does, say why."""
        Scheduler.active = self
        task = self.alive[self.spawn(main)]
        try:
            while MAIN in self.alive:
                if self.steps >= self._steps_allowed or budget.is_spent():
                    return protocol.TIMES_OUT
                if not (ready := self._ready()):
                    self.waits = [_describe(each, each.wait) for each in self.alive.values() if each.wait]
                    return protocol.DEADLOCKS
                task = self.running = self._next(ready, task)
                task.stack.switch()
                self.running = None
            return None
        finally:
            self.running = None
            for task in list(self.alive.values()):
                with suppress(Abandoned):
                    task.stack.throw(Abandoned)

    def spawn(self, work: Callable[[], object]) -> int:
        number = self._spawned
        self._spawned += 1

        def live() -> None:
            with suppress(BaseException):  # As in Python, an exception ends only its own thread.
                budget.interruptibly(work)
            del self.alive[number]

        self.alive[number] = Task(number, greenlet(live, self.hub))
        self.turn_ends = self.steps + self.strategy.turn()
        return number

    def _ready(self) -> list[int]:
        ready, timed = [], []
        for number, task in self.alive.items():
            if task.wait is None or task.wait.is_over():
                ready.append(number)
            elif task.wait.deadline is not None:
                # A real thread can stall for any time, so any time-out can come first.
                if self._early_time_outs or task.wait.deadline <= repeatable.clock.elapsed:
                    ready.append(number)
                self.could_time_out |= task.wait.deadline > repeatable.clock.elapsed
                timed.append((task.wait.deadline, number))
        return ready or [number for _, number in sorted(timed)[:1]]

    def _next(self, ready: list[int], last: Task) -> Task:
        if len(self.alive) == 1:
            self.turn_ends = self._steps_allowed
            return self.alive[MAIN]
        turn_over = self.steps >= self.turn_ends
        number = ready[0] if len(ready) == 1 else self.strategy.choose(ready, last.number, turn_over)
        if turn_over or number != last.number:
            self.turn_ends = self.steps + self.strategy.turn()
        return self.alive[number]


def step(line: int, place: int, value: object = None) -> object:
    """Instrumented code calls this wherever Python could switch threads."""
    scheduler = Scheduler.active
    task = scheduler.running
    if task is None:
        raise Abandoned
    scheduler.steps += 1
    has_company = len(scheduler.alive) > 1
    if has_company and place == scheduler.strategy.stall_at:
        scheduler.strategy.stall_at = None
        scheduler.strategy.stall(task.number)
        scheduler.hub.switch()
    elif scheduler.steps >= scheduler.turn_ends:
        scheduler.hub.switch()
    task.line = line
    if has_company:
        scheduler.log.append((task.number, line, place))
    return value


def pause() -> None:
    """Let another thread run, as every synchronisation call does."""
    scheduler, wait = Scheduler.active, _running().wait
    scheduler.steps += 1
    if len(scheduler.alive) > 1 or (wait and not wait.is_over()):
        scheduler.hub.switch()


def wait_until(is_over: Callable[[], object], timeout: float | None, describe: Callable[[], str]) -> bool:
    """Whether the wait ended before its time-out. No other thread runs between that and the return."""
    task, clock = _running(), repeatable.clock
    deadline = None if timeout is None else clock.elapsed + round(max(timeout, 0) * repeatable.SECOND)
    task.wait = Wait(is_over, deadline, describe)
    pause()
    task.wait = None
    if is_over():
        return True
    clock.elapsed = max(clock.elapsed, deadline or 0)
    return False


def sleep(seconds: float) -> None:
    """Moves the clock, but gives the other threads no head start: a real sleep promises none either."""
    repeatable.clock.sleep(seconds)
    pause()


def current_thread_number() -> int:
    return _running().number


def current_line() -> int:
    return _running().line


def thread_name(number: int) -> str:
    return "main" if number == MAIN else f"T{number}"


def _running() -> Task:
    if Scheduler.active.running is None:
        raise Abandoned
    return Scheduler.active.running


def _describe(task: Task, wait: Wait) -> str:
    """Empty for the test's own wait for its threads."""
    what = wait.describe()
    return what and f"{thread_name(task.number)} waits on line {task.line} for {what}"
