"""Shortcuts that choose among a few lines by their surface, without reading them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import log

Lines = Sequence[str]
Examples = Iterable[tuple[Lines, int]]

GUESSES = ("first", "last", "longest", "shortest", "most_repeated", "memoriser")
MEMORISED_PROBLEMS = 1_000

_TOKEN = re.compile(r"\w+|[^\w\s]")


class Memoriser:
    """Naive Bayes over a line's place, length, phrases, words and their shapes."""

    def __init__(self, examples: Examples) -> None:
        self._right: Counter[str] = Counter()
        self._wrong: Counter[str] = Counter()
        rights = wrongs = 0
        for lines, answer in examples:
            rights, wrongs = rights + 1, wrongs + len(lines) - 1
            for at in range(len(lines)):
                (self._right if at == answer else self._wrong).update(_features(lines, at))
        self._odds = wrongs / rights

    def __call__(self, lines: Lines) -> int:
        return self.ranked(lines)[0]

    def ranked(self, lines: Lines) -> list[int]:
        """Their indexes, the likeliest first."""
        return sorted(range(len(lines)), key=lambda at: -sum(map(self._weight, _features(lines, at))))

    def _weight(self, feature: str) -> float:
        """Zero for a feature that it has never seen."""
        return log((self._right[feature] + 1) / (self._wrong[feature] / self._odds + 1))


def _features(lines: Lines, at: int) -> list[str]:
    tokens = _TOKEN.findall(lines[at].lower())
    shapes = [re.sub(r"\d", "0", re.sub(r"[^\W\d]", "a", token)) for token in tokens]
    longer = sum(len(other) > len(lines[at]) for other in lines)
    found = [f"place {at}", f"rank {longer}", f"tokens {len(tokens)}", f"line {lines[at]}", *tokens]
    found += [f"pair {a} {b}" for a, b in pairwise(tokens)]
    return list(dict.fromkeys([*found, *(f"shape {shape}" for shape in shapes)]))


def guess(how: str, names: Sequence[str], lines: Lines, text: str, memoriser: Callable[[], Memoriser]) -> int:
    """The index of a candidate, each of which has a name and a line in the text."""
    places = range(len(lines))
    match how:
        case "first":
            return 0
        case "last":
            return places[-1]
        case "longest" | "shortest":
            return (max if how == "longest" else min)(places, key=lambda at: len(lines[at]))
        case "most_repeated":
            counts = Counter(_TOKEN.findall(text))
            return max(places, key=lambda at: counts[names[at]])
    return memoriser()(lines)
