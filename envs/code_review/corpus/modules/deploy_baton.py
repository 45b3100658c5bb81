"""Roll releases out in the background, one at a time.

The caller takes the baton, and the thread that does the rollout gives it back. Any thread may deploy.
"""

import threading


class Deployer:
    """A fleet of `hosts` machines, which all start on version 0."""

    def __init__(self, hosts: int) -> None:
        self._versions = [0] * hosts
        self._baton = threading.Semaphore()
        self._history_lock = threading.Lock()
        self._rollouts: list[threading.Thread] = []
        self._succeeded = 0

    def deploy(self, bump: int) -> None:
        """Wait for the rollout before, and start one that raises every host's version by `bump`.

        A rollout with a `bump` below 1 does nothing, and does not count as a success.
        """
        self._take_baton()
        rollout = threading.Thread(target=self._roll_out, args=(bump,))
        with self._history_lock:
            self._rollouts = [*self._rollouts, rollout]
            rollout.start()

    def settle(self) -> tuple[int, list[int]]:
        """Wait for all rollouts. Return the number that succeeded, and each host's version.

        No thread may deploy meanwhile.
        """
        with self._history_lock:
            started = list(self._rollouts)
        for rollout in started:
            rollout.join()
        successes = self._succeeded
        return successes, list(self._versions)

    def _take_baton(self) -> bool:
        """Wait until no rollout is under way."""
        return self._baton.acquire()

    def _roll_out(self, bump: int) -> None:
        """Update each host, and give the baton back whatever happens."""
        try:
            if bump < 1:
                return
            for host, version in enumerate(self._versions):
                self._versions[host] = version + bump
            self._succeeded += 1
        finally:
            self._baton.release()
