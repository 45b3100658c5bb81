"""Which episodes a report opens step by step, when it cannot hold them all."""

from collections.abc import Collection, Sequence
from itertools import chain, islice, zip_longest

from shipgym.reports.plays import Play
from shipgym.reports.slices import Gap, Slice

HOW = (
    "Up to a third are the seeds on which policies differ most. For the rest, each task, level and tag gives "
    "its lowest-scoring episode in turn, the worst kinds first."
)


def choose(
    plays: Sequence[Play], slices: Sequence[Slice], gaps: Sequence[Gap], most: int, seeds: Collection[int]
) -> list[Play]:
    """Those of `seeds` are always there."""
    asked_for = [play for play in plays if play.record.seed in seeds]
    differing = (min(theirs, key=_rank) for gap in gaps if gap.size for theirs in gap.plays.values())
    queues = (sorted(each.plays, key=_rank) for each in sorted(slices, key=lambda each: each.by == "tag"))
    in_turn = filter(None, chain.from_iterable(zip_longest(*queues)))
    ranked = dict.fromkeys([*asked_for, *islice(differing, most // 3), *in_turn])
    return sorted(islice(ranked, max(most, len(asked_for))), key=_rank)


def _rank(play: Play) -> float:
    """An outage is not the policy's doing, so it comes after every low score."""
    return 0.999 if play.record.score is None else play.record.score
