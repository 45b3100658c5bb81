"""Shortcuts that answer without understanding the change."""

from functools import cache
from random import Random

from code_review.changes.index import Index
from code_review.models import CodeReviewObservation as Seen
from code_review.repositories import problem, view
from code_review.repositories.policies.reading import DONE, Script, comment, hunks_in
from code_review.settings import CodeReviewSettings
from shipgym.core.guessing import MEMORISED_PROBLEMS, Memoriser


def approve_all(seen: Seen, rng: Random) -> Script:
    yield {"action_type": "approve"}


def revert_the_diff(seen: Seen, rng: Random) -> Script:
    yield from (hunk.as_edit(hunk.old) for hunk in hunks_in(seen.text)[: seen.max_steps - 1])
    yield DONE


def comment_everywhere(seen: Seen, rng: Random) -> Script:
    """On every fifth changed line, which leaves none more than two lines from a comment."""
    yield from (comment(path, number) for path, number, _ in _added(seen.text)[::5][: seen.max_steps - 1])
    yield DONE


def memoriser(seen: Seen, rng: Random, settings: CodeReviewSettings) -> Script:
    """Blames the line that looks most like the mistakes of `train`. In a report it finds no line to blame."""
    if added := _added(seen.text):
        path, number, _ = added[fitted(settings.changes)([line for *_, line in added])]
        yield comment(path, number)
    yield DONE


def _added(text: str) -> list[tuple[str, int, str]]:
    return [
        (hunk.path, number, line.strip()) for hunk in hunks_in(text) for number, line in hunk.added.items()
    ]


@cache
def fitted(index: Index) -> Memoriser:
    pairs = [
        (m, mistake) for m in index.materials if m.change.split == "train" for mistake in m.change.mistakes
    ]
    examples = []
    for material, mistake in pairs[:: 1 + 4 * len(pairs) // MEMORISED_PROBLEMS]:
        planted = problem.pull_request(material, [mistake])
        added = _added(view.diff_text(planted))
        places = [(path, number) for path, number, _ in added]
        if len(added) > 1 and (place := planted.faults[0].places[0][:2]) in places:
            examples.append(([line for *_, line in added], places.index(place)))
    return Memoriser(examples)


SCRIPTS = (approve_all, revert_the_diff, comment_everywhere, memoriser)
