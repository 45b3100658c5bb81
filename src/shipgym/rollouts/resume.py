"""Finds the episodes of a run that its log already holds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from shipgym.core.sessions import Session
from shipgym.rollouts.episode import Job
from shipgym.rollouts.log import EpisodeRecord
from shipgym.rollouts.replay import difference_in_play


async def already_played(
    jobs: Sequence[Job], earlier: Sequence[EpisodeRecord], session: Session
) -> dict[str, EpisodeRecord]:
    """By the jobs' keys. Format 1 names no scenario or corpus, so its episodes count only if they repeat."""
    found, logged = {}, {record.key: record for record in earlier if record.error is None}
    for job in jobs:
        exact, older = logged.get(job.key), logged.get(replace(job, data=None).key)
        if exact and exact.format > 1:
            found[job.key] = exact
        elif older and older.format == 1 and await difference_in_play(session, older) is None:
            found[job.key] = older
    return found


def still_to_play(
    jobs: Sequence[Job], played: Mapping[str, object], earlier: Sequence[EpisodeRecord]
) -> list[Job]:
    """Those that have failed before come last, or failing again could stop every run before the rest."""
    failed = {record.key for record in earlier if record.error}
    return sorted((job for job in jobs if job.key not in played), key=lambda job: job.key in failed)
