"""Plan a picker's walk through the warehouse.

A location such as "3-12" is aisle 3, bay 12. Aisles are 3.0 metres apart and bays 1.5 metres.
Cross aisles run along bay 0 at the front and bay 21 at the back, and the depot is at aisle 0, bay 0.
"""

import re
from itertools import pairwise

BACK = 21
AISLE_GAP = 3.0
BAY_GAP = 1.5


def locate(label: str) -> tuple[int, int]:
    """Return (aisle, bay). Raise ValueError if malformed, if the aisle is 0 or the bay is not in 1 to 20."""
    parsed = re.fullmatch(r"([0-9]+)-([0-9]+)", label)
    if parsed is None:
        raise ValueError(label)
    aisle, bay = int(parsed[1]), int(parsed[2])
    if aisle == 0 or not 0 < bay < BACK:
        raise ValueError(label)
    return aisle, bay


def serpentine(labels: list[str]) -> list[tuple[int, int]]:
    """Return the distinct locations in walking order. A bad label raises ValueError.

    Aisles are visited in rising order. Bays rise in the first aisle visited, fall in the second, and so on.
    """
    by_aisle: dict[int, set[int]] = {}
    for label in labels:
        aisle, bay = locate(label)
        by_aisle.setdefault(aisle, set()).add(bay)
    stops: list[tuple[int, int]] = []
    for turn, aisle in enumerate(sorted(by_aisle)):
        stops.extend((aisle, bay) for bay in sorted(by_aisle[aisle], reverse=turn % 2 == 1))
    return stops


def distance(origin: tuple[int, int], goal: tuple[int, int]) -> float:
    """Return the metres between two stops: straight within an aisle, else by the shorter cross aisle."""
    if origin[0] == goal[0]:
        return abs(origin[1] - goal[1]) * BAY_GAP
    via_front = origin[1] + goal[1]
    via_back = 2 * BACK - via_front
    return abs(origin[0] - goal[0]) * AISLE_GAP + min(via_front, via_back) * BAY_GAP


def tour_length(labels: list[str], round_trip: bool = True) -> float:
    """Return the metres walked from the depot along the `serpentine` route, whose errors pass through.

    The way back to the depot is included if `round_trip` is true, as it is by default.
    """
    path = [(0, 0), *serpentine(labels)]
    if round_trip:
        path.append(path[0])
    return sum((distance(origin, goal) for origin, goal in pairwise(path)), 0.0)
