"""Finds the episodes of a run that its log already holds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from shipgym.core.sessions import Session
from shipgym.rollouts.episode import Job
from shipgym.rollouts.log import EpisodeRecord
from shipgym.rollouts.replay import difference_in_play


async def already_played(
    jobs: Sequence[Job], logged: Mapping[str, EpisodeRecord], session: Session
) -> dict[str, EpisodeRecord]:
    """By the jobs' keys. Format 1 names no scenario or corpus, so its episodes count only if they repeat."""
    found = {}
    for job in jobs:
        exact, older = logged.get(job.key), logged.get(replace(job, data=None).key)
        if exact and exact.format > 1:
            found[job.key] = exact
        elif older and older.format == 1 and await difference_in_play(session, older) is None:
            found[job.key] = older
    return found
