"""The knobs of each level."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    days: int
    teams: int
    people: int
    tasks: int
    messages: int
    nuance: float
    """The chance that a message has a condition, and that it has an exception or refers to another."""
    optimists: int
    swamps: int
    """Components whose work always overruns."""
    noise: float
    """How far an effort is from what its causes explain, at most."""
    slack: int
    """The most days between the planted finish of a milestone and its due day."""


LEVELS = (
    Level(20, 1, 3, 15, 1, 0.0, 0, 0, 0.10, 3),
    Level(20, 1, 4, 20, 2, 0.2, 1, 0, 0.10, 3),
    Level(30, 1, 4, 30, 5, 0.3, 1, 0, 0.15, 3),
    Level(40, 2, 6, 48, 10, 0.4, 1, 1, 0.15, 3),
    Level(50, 2, 6, 60, 11, 0.4, 2, 1, 0.15, 3),
    Level(60, 2, 7, 75, 12, 0.5, 2, 1, 0.20, 3),
    Level(75, 3, 9, 90, 14, 0.5, 3, 2, 0.20, 4),
    Level(90, 3, 9, 110, 16, 0.6, 3, 2, 0.20, 4),
    Level(105, 3, 10, 130, 18, 0.6, 3, 2, 0.25, 4),
    Level(120, 4, 12, 150, 20, 0.7, 4, 3, 0.25, 4),
)
