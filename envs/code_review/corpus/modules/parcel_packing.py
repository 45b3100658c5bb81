"""Pack order items into cartons for the courier.

Cartons are limited by weight and by item count, and fragile goods travel apart from sturdy ones.
Weights are in grams.
"""

from dataclasses import dataclass
from typing import NamedTuple

TARE = 200
PADDING = 50


class Item(NamedTuple):
    """A thing to ship, which is not fragile by default."""

    sku: str
    grams: int
    fragile: bool = False


@dataclass
class Carton:
    """A box with its gross weight and its contents in packing order."""

    fragile: bool
    gross: int
    skus: list[str]


def packed_weight(item: Item) -> int:
    """Return the item's weight, plus 50 of padding if fragile. Raise ValueError if `grams` is below 1."""
    if item.grams < 1:
        raise ValueError(item.sku)
    return item.grams + PADDING if item.fragile else item.grams


def pack(goods: list[Item], max_gross: int = 5000, max_items: int = 3) -> list[Carton]:
    """Pack `goods` by falling packed weight, ties by sku, and return the cartons in the order opened.

    An item goes into the heaviest carton of its own kind that has room (the earliest on a tie), or else
    into a new one, which weighs 200 empty. A carton may reach but not exceed `max_gross` (5000 by default)
    and `max_items` (3 by default, at least 1). Raise ValueError for an invalid item, or one that is
    too heavy even for an empty carton.
    """
    cartons: list[Carton] = []
    for item in sorted(goods, key=lambda each: (-packed_weight(each), each.sku)):
        load = packed_weight(item)
        if TARE + load > max_gross:
            raise ValueError(item.sku)
        candidates = [
            box
            for box in cartons
            if box.fragile == item.fragile and len(box.skus) < max_items and box.gross + load <= max_gross
        ]
        if not candidates:
            cartons.append(Carton(item.fragile, TARE + load, [item.sku]))
            continue
        chosen = max(candidates, key=lambda box: box.gross)
        chosen.gross += load
        chosen.skus.append(item.sku)
    return cartons


def mismatches(expected: list[int], weighed: list[int], percent: int = 2) -> list[int]:
    """Return the numbers, from 1, of the cartons whose scale weight is off by more than is tolerated.

    The tolerance either way is `percent` (2 by default) of the expected weight, rounded down,
    but at least 20. Raise ValueError if the lists differ in length.
    """
    return [
        number
        for number, (planned, actual) in enumerate(zip(expected, weighed, strict=True), 1)
        if abs(actual - planned) > max(20, planned * percent // 100)
    ]
