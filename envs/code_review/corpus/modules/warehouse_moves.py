"""Lock the shelves and the loading dock separately.

Pickers and loaders work in different threads. Each method is atomic, so no unit is ever seen in two places or
in none.
"""

import threading


class Warehouse:
    """Units are on the shelves, on the dock, or shipped."""

    def __init__(self, shelved: int, docked: int) -> None:
        self._shelf_lock = threading.Lock()
        self._dock_lock = threading.Lock()
        self._on_shelf = shelved
        self._on_dock = docked
        self._shipped = 0

    def pick(self, units: int) -> bool:
        """Move `units` from the shelves to the dock. Return False if there are too few."""
        with self._shelf_lock, self._dock_lock:
            if self._on_shelf < units:
                return False
            self._on_shelf -= units
            self._on_dock += units
        return True

    def restock(self, units: int) -> bool:
        """Move `units` from the dock back to the shelves. Return False if there are too few."""
        with self._shelf_lock, self._dock_lock:
            if self._on_dock < units:
                return False
            self._on_dock -= units
            self._on_shelf += units
        return True

    def ship(self, units: int) -> None:
        """Send `units` away from the dock. Raise ValueError if there are too few."""
        with self._dock_lock:
            if self._on_dock < units:
                raise ValueError("not enough on the dock")
            self._on_dock -= units
            self._shipped += units

    def stocktake(self) -> int:
        """Return the units in all three places together."""
        with self._shelf_lock, self._dock_lock:
            in_building = self._on_shelf + self._on_dock
            return in_building + self._shipped
