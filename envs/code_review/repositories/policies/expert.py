"""Tries small repairs of the changed lines until the tests pass. If none fails, it has nothing to go on."""

import re
from collections.abc import Iterator
from random import Random

from code_review.models import CodeReviewObservation as Seen
from code_review.repositories.policies.reading import (
    DONE,
    RUN_TESTS,
    Hunk,
    Script,
    all_pass,
    comment,
    hunks_in,
    is_review,
)

SWAPS = """
    ==/!= </<= >/>= </> and/or True/False +/- is/is_not in/not_in min/max any/all startswith/endswith
    break/continue 0/1 1/2 if/if_not
"""
STEPS_A_TRY = 3


def expert(seen: Seen, rng: Random) -> Script:
    hunks, reviewing = hunks_in(seen.text), is_review(seen)
    seen = yield RUN_TESTS
    if all_pass(seen):
        yield {"action_type": "approve"} if reviewing else DONE
    failing = re.search(r"^FAIL ([^\s\[]+::[^\s\[]+)", seen.text, re.MULTILINE)
    blamed = set(re.findall(r"^  (\S+):(\d+) in", seen.text, re.MULTILINE))
    tries = [(hunk, number, lines) for hunk in hunks for number, lines in _repairs(hunk)]
    tries.sort(key=lambda one: (one[0].path, str(one[1])) not in blamed)
    for hunk, number, lines in tries[: (seen.max_steps - seen.step - 2) // STEPS_A_TRY]:
        edit = hunk.as_edit(lines)
        if (yield edit).error:
            continue
        if all_pass((yield RUN_TESTS | ({"path": failing[1]} if failing else {}))):
            yield comment(hunk.path, number)
            break
        yield edit | {"search": edit["replace"], "replace": edit["search"]}
    yield DONE


def _repairs(hunk: Hunk) -> Iterator[tuple[int, list[str]]]:
    pairs = [pair.replace("_", " ").split("/") for pair in SWAPS.split()]
    for number, line in hunk.added.items():
        at = hunk.new.index(line)
        for old, new in (*pairs, *(pair[::-1] for pair in pairs)):
            repaired = re.sub(rf"(?<![\w<>=!.+-]){re.escape(old)}(?![\w<>=.+-])", new, line, count=1)
            if repaired != line and not line.lstrip().startswith(("#", '"', ":")):
                yield number, [*hunk.new[:at], repaired, *hunk.new[at + 1 :]]
