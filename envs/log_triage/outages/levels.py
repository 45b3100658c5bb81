"""The knobs of each level."""

from dataclasses import dataclass

NEEDLESS_ONE_IN = 10


@dataclass(frozen=True)
class Level:
    services: int
    tier: int
    """The highest tier of fault."""
    harm: float
    """The least share of a gateway's requests that each fault spoils."""
    second_fault: float
    changes: int
    """Harmless ones, in the hours before the page."""
    lookalikes: int
    """More of those, in a burst near each fault in time and in the graph, and near some oddities."""
    oddities: int
    """Services that get worse, some loudly, without raising the alert."""
    jitter: float
    unmeasured: float
    """The share of services that export no metrics, and of the others' rows that is lost."""
    utilisation: float
    """Of CPU, at the day's peak."""
    eager: float
    """The share of services whose callers retry many times."""
    lingering: int
    """The most remedies that are still needed once every cause is undone."""
    look_minutes: int
    oracle_acts: int
    """The minute of its first remedy, which sets the harm that cannot be avoided."""

    @property
    def most_faults(self) -> int:
        return 2 if self.second_fault else 1


LEVELS = (
    Level(8, 0, 0.15, 0.0, 3, 0, 0, 0.04, 0.00, 0.30, 0.0, 0, 2, 10),
    Level(12, 0, 0.13, 0.0, 8, 2, 1, 0.05, 0.00, 0.30, 0.0, 0, 2, 10),
    Level(18, 1, 0.12, 0.0, 14, 6, 5, 0.06, 0.00, 0.35, 0.0, 0, 2, 10),
    Level(30, 1, 0.10, 0.0, 30, 20, 12, 0.08, 0.02, 0.40, 0.0, 0, 2, 5),
    Level(38, 2, 0.09, 0.0, 35, 20, 13, 0.10, 0.03, 0.45, 0.3, 2, 2, 5),
    Level(48, 2, 0.08, 0.2, 40, 20, 15, 0.12, 0.04, 0.45, 0.3, 2, 3, 5),
    Level(58, 3, 0.07, 0.4, 45, 20, 18, 0.14, 0.05, 0.48, 0.4, 2, 3, 5),
    Level(70, 3, 0.06, 0.6, 50, 20, 21, 0.16, 0.06, 0.48, 0.4, 2, 3, 0),
    Level(85, 3, 0.055, 0.75, 55, 20, 24, 0.18, 0.08, 0.50, 0.5, 2, 4, 0),
    Level(100, 3, 0.05, 0.9, 60, 20, 28, 0.20, 0.10, 0.50, 0.5, 2, 4, 0),
)
