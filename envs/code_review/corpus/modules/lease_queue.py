"""Hand out background jobs under leases

A worker that dies no longer loses its job: once the lease runs out, someone else can claim it.
Times are in seconds, start at 0 and never go back.
"""

from dataclasses import dataclass


class LeaseLostError(Exception):
    """The job is unknown, or is not under a running lease."""


@dataclass
class _Job:
    """A queued job. Its lease is running strictly before `leased_until`."""

    priority: int
    deliveries: int = 0
    leased_until: int = 0


class JobQueue:
    """Leases each job up to `max_deliveries` times (default 2), for `lease` seconds (default 30)."""

    def __init__(self, lease: int = 30, max_deliveries: int = 2) -> None:
        self._lease = lease
        self._max_deliveries = max_deliveries
        self._jobs: dict[int, _Job] = {}
        self._issued = 0

    def submit(self, priority: int = 0) -> int:
        """Queue a job (default `priority` 0) and return its ticket. Tickets count up from 1."""
        self._issued += 1
        self._jobs[self._issued] = _Job(priority)
        return self._issued

    def claim(self, now: int) -> tuple[int, int] | None:
        """Lease a job that has deliveries left and no running lease; return its ticket and the lease's end.

        The highest priority goes first, then the lowest ticket. Return None if there is no such job.
        """
        ready = [
            (-job.priority, ticket)
            for ticket, job in self._jobs.items()
            if job.leased_until <= now and job.deliveries < self._max_deliveries
        ]
        if not ready:
            return None
        ticket = min(ready)[1]
        job = self._jobs[ticket]
        job.deliveries += 1
        job.leased_until = now + self._lease
        return ticket, job.leased_until

    def _held(self, ticket: int, now: int) -> _Job:
        """Return the job, or raise `LeaseLostError` if it is unknown or has no running lease."""
        job = self._jobs.get(ticket)
        if job is None or now >= job.leased_until:
            raise LeaseLostError(ticket)
        return job

    def renew(self, ticket: int, now: int, extra: int = 10) -> int:
        """Make the lease last until at least `extra` seconds (default 10) from `now`, and return its end.

        Raise as `_held` does.
        """
        job = self._held(ticket, now)
        job.leased_until = max(job.leased_until, now + extra)
        return job.leased_until

    def finish(self, ticket: int, now: int) -> int:
        """Remove the job and return its deliveries, not counting the first. Raise as `_held` does."""
        job = self._held(ticket, now)
        del self._jobs[ticket]
        return job.deliveries - 1

    def dead_letters(self, now: int) -> list[int]:
        """List, ascending, the tickets of unfinished jobs with no deliveries left and no running lease."""
        return [
            ticket
            for ticket, job in self._jobs.items()
            if job.deliveries >= self._max_deliveries and job.leased_until <= now
        ]
