"""Decides which thread runs next, and for how many steps.

Random walks find races that need many switches. Priorities, as in PCT (Burckhardt and others, 2010), find
those that need one thread to stall for long.
"""

from collections.abc import Sequence
from typing import Protocol

from .. import limits


class Dice:
    """A linear congruential generator. Submitted code can reach the `random` module, but not this."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, bound: int) -> int:
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self._state >> 33) % bound


class Strategy(Protocol):
    stall_at: int | None
    """The place in the code at which the first thread to get there is held up."""

    def stall(self, thread: int) -> None:
        """Let the other threads go first."""

    def choose(self, ready: Sequence[int], last: int, turn_over: bool) -> int:
        """One of the threads that are ready. `last` has used up its turn, or is synchronising."""

    def turn(self) -> int:
        """The length of the next turn, in steps."""


class RandomWalk:
    def __init__(self, dice: Dice, longest_turn: int) -> None:
        self.stall_at: int | None = None
        self._dice = dice
        self._longest_turn = longest_turn

    def choose(self, ready: Sequence[int], last: int, turn_over: bool) -> int:
        if last in ready and not turn_over and self._dice.below(3):
            return last
        others = [thread for thread in ready if thread != last]
        return others[self._dice.below(len(others))]

    def turn(self) -> int:
        return 1 + self._dice.below(self._longest_turn)

    def stall(self, thread: int) -> None:
        """A walk has no order to change."""


class Priorities:
    """The highest thread that is ready runs. One that uses up a turn, or is stalled, becomes the lowest."""

    def __init__(self, dice: Dice, first_turns: Sequence[int], stall_at: int | None = None) -> None:
        self.stall_at = stall_at
        self._dice = dice
        self._first_turns = list(first_turns)
        self._priorities: dict[int, int] = {}

    def choose(self, ready: Sequence[int], last: int, turn_over: bool) -> int:
        for thread in ready:
            if thread not in self._priorities:
                self._priorities[thread] = self._dice.below(1000)
        if turn_over:
            self.stall(last)
            del self._first_turns[:1]
        return max(ready, key=self._priorities.__getitem__)

    def turn(self) -> int:
        # Every turn ends, or a thread that polls would starve the one that it waits for.
        return self._first_turns[0] if self._first_turns else limits.USUAL_STALL_STEPS

    def stall(self, thread: int) -> None:
        self._priorities[thread] = min([0, *self._priorities.values()]) - 1


PLAIN_SCHEDULES = 2
"""A case's first schedules stall nowhere, and show which places its threads reach."""


def strategy(number: int, seed: int, untried_places: list[int]) -> Strategy:
    """A case's schedules start with few switches, so that the first to fail is easy to read."""
    dice = Dice(seed)
    if number < 9:
        # Drawn by place in the code, not by time, so that a loop added as a delay does not thin them out.
        place = (
            untried_places.pop(dice.below(len(untried_places)))
            if number >= PLAIN_SCHEDULES and untried_places
            else None
        )
        return Priorities(dice, [limits.LONGEST_STALL_STEPS] if number < 6 else [], place)
    if number < 11:
        return Priorities(dice, [1 + dice.below(16) for _ in range(3)])
    return RandomWalk(dice, longest_turn=(3, 6, 12)[number % 3])
