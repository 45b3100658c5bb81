"""The request "search_schedules": run one case under every schedule that has few preemptions.

A preemption stops a thread that could have gone on. As in CHESS (Musuvathi and Qadeer, 2007), all the
schedules with none come first, then those with one, and so on. Most races need only one or two.
"""

import ast
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from types import CodeType
from typing import NamedTuple

from .. import budget, limits, protocol
from ..cases import parse_case
from .scheduled_cases import Statement, compile_and_try, compiled_statements, play
from .scheduler import Scheduler


class Plan(NamedTuple):
    """A schedule, as its departures from the usual choices."""

    departures: Mapping[int, int]
    """The thread to run, by the number of the choice."""
    early_time_outs: bool


class Choice(NamedTuple):
    ready: Sequence[int]
    chosen: int
    could_go_on: bool


class Planned:
    """A strategy that lets a thread run until it blocks, but for the plan's departures."""

    def __init__(self, plan: Plan) -> None:
        self.stall_at: int | None = None
        self.choices: list[Choice] = []
        self._plan = plan
        self._streak = 0

    def choose(self, ready: Sequence[int], last: int, turn_over: bool) -> int:
        # Every turn ends, or a thread that polls would starve the one that it waits for.
        goes_on = last in ready and self._streak < limits.USUAL_STALL_STEPS
        usual = last if goes_on else next((thread for thread in ready if thread > last), ready[0])
        chosen = self._plan.departures.get(len(self.choices), usual)
        if chosen not in ready:  # Code that orders things by their addresses need not repeat itself.
            chosen = usual
        self._streak = self._streak + 1 if chosen == last else 0
        self.choices.append(Choice(ready, chosen, last in ready))
        return chosen

    def turn(self) -> int:
        return 1

    def stall(self, thread: int) -> None:
        """Only the plan holds a thread up."""

    def variations(self, preempting: bool) -> Iterator[Plan]:
        """The plans with one more departure. It comes after the others, so no schedule is made twice."""
        for number in range(max(self._plan.departures, default=-1) + 1, len(self.choices)):
            choice = self.choices[number]
            for thread in choice.ready if choice.could_go_on == preempting else ():
                if thread != choice.chosen:
                    yield self._plan._replace(departures={**self._plan.departures, number: thread})


def search_schedules(source: str, case: str) -> None:
    statements = compiled_statements(ast.Module(parse_case(case), []))
    if module := compile_and_try(source):
        with budget.cpu_budget(limits.SEARCH_CPU_SECONDS):
            _search(module, statements)


def _search(module: CodeType, statements: list[Statement]) -> None:
    """Send each new result, and each number of preemptions whose schedules have all been run."""
    results: set[tuple[str, ...]] = set()
    steps_left = limits.STEPS_PER_SEARCH
    waiting: deque[Iterator[Plan]] = deque([iter([Plan({}, early_time_outs=False)])])
    tried_early_time_outs = False
    for preemptions in range(limits.MOST_PREEMPTIONS + 1):
        with_one_more: deque[Iterator[Plan]] = deque()
        while waiting:
            for plan in waiting.popleft():
                strategy = Planned(plan)
                scheduler = Scheduler(strategy, steps_left, plan.early_time_outs)
                values, _ = play(module, statements, scheduler)
                steps_left -= scheduler.steps + limits.STEPS_TO_START_A_SCHEDULE
                if steps_left <= 0 or budget.is_spent():
                    return
                if values not in results:
                    results.add(values)
                    protocol.send("reached", values=values, preemptions=preemptions)
                if scheduler.could_time_out and not tried_early_time_outs:
                    tried_early_time_outs = True
                    waiting.append(iter([Plan({}, early_time_outs=True)]))
                waiting.append(strategy.variations(preempting=False))
                with_one_more.append(strategy.variations(preempting=True))
        protocol.send("covered", preemptions=preemptions)
        waiting = with_one_more
