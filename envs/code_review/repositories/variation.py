"""Checks with inputs that no test has, so that a fix cannot pass by knowing the tests' answers."""

import ast
import string
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product
from random import Random
from typing import Any

from code_review.sandbox.tree_replies import Check

MOST_LITERALS = 10
STEPS = ((1, 3), (11, 30), (40, 99))
"""What each round adds to a number. A text has its last character changed, then any two, then grows."""
_ALIKE = (string.digits, string.ascii_lowercase, string.ascii_uppercase)


def variants(checks: Sequence[Check]) -> dict[Check, str]:
    """Each with what it changed: all of a check's literals, or one of the shortest check's."""
    found, rng = {}, Random(repr(checks))
    templates = sorted(map(_template, checks), key=len)
    for round, template in product(range(len(STEPS)), templates):
        literals = list(dict.fromkeys(piece for line in template for piece in line[1::2]))
        singles = literals[-MOST_LITERALS:] if template is templates[0] else []
        for chosen in [literals, *([one] for one in singles)]:
            changes = {old: repr(_nudged(ast.literal_eval(old), round, rng)) for old in chosen}
            found[tuple("".join(changes.get(piece, piece) for piece in line) for line in template)] = (
                " ".join(chosen)
            )
    return {variant: changed for variant, changed in found.items() if variant not in checks}


def _template(check: Check) -> list[list[str]]:
    """Each statement in pieces, of which every second is a literal."""
    return [_pieces(statement) for statement in check]


@lru_cache(maxsize=4096)
def _pieces(statement: str) -> list[str]:
    text, nodes = statement.encode(), list(ast.walk(ast.parse(statement)))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    bounds = {call.args[-1] for call in calls if getattr(call.func, "attr", "") == "islice" and call.args}
    # Before Python 3.12, the parts of an f-string have no true place.
    fixed = bounds.union(*(ast.walk(node) for node in nodes if isinstance(node, ast.JoinedStr)))
    cuts = sorted(
        at
        for node in nodes
        if isinstance(node, ast.Constant)
        and type(node.value) in (int, float, str, bytes)
        and node not in fixed
        for at in (node.col_offset, node.end_col_offset or 0)
    )
    return [text[start:end].decode() for start, end in pairwise([0, *cuts, len(text)])]


def _nudged(value: Any, round: int, rng: Random) -> Any:
    if isinstance(value, bytes):
        return _nudged(value.decode("latin-1"), round, rng).encode("latin-1")
    if not isinstance(value, str):
        return value + rng.randint(*STEPS[round])
    places = [(at, alike) for at, character in enumerate(value) for alike in _ALIKE if character in alike]
    characters = list(value)
    # The end of a text is more often data, and its start more often syntax.
    for at, alike in places[-1:] if round == 0 else rng.sample(places, min(len(places), 3 - round)):
        characters[at] = value[at] * (round == 2) + rng.choice(alike.replace(value[at], ""))
    return "".join(characters)
