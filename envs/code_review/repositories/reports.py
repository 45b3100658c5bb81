"""A user's report of a bug, written from the checks that reveal it."""

import re
from collections.abc import Sequence

from code_review.repositories.examples import expression_of, needed_for
from code_review.repositories.witness import RAISES, Telling


def report(tellings: Sequence[Telling]) -> str:
    """It gives every wrong value, since the hidden tests may ask for any of them."""
    return "\n\n".join(dict.fromkeys(_session(telling) for telling in tellings if not telling.varied))


def _session(telling: Telling) -> str:
    misses = telling.misses(telling.wrong)
    kept = [
        at for at in needed_for(telling, misses) if at in misses or not telling.right[at].startswith(RAISES)
    ]
    lines, has_crashed = [], False
    for place, at in enumerate(kept):
        statement, later = telling.statements[at], " ".join(telling.statements[n] for n in kept[place + 1 :])
        if statement.startswith("import ") and f"{statement.removeprefix('import ')}." not in later:
            continue
        is_used = re.search(rf"\b{re.escape(statement.partition(' ')[0])}\b", later)
        lines.append(f">>> {statement if is_used else expression_of(statement)}")
        if at in misses:
            lines += [f"Got: {telling.wrong[at] or 'no exception'}"] * (not has_crashed)
            lines += [f"Expected: {telling.right[at] or 'no exception'}"]
            has_crashed |= telling.wrong[at].startswith(RAISES)
    return "\n".join(lines)
