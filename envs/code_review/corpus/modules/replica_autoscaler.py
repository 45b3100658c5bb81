"""Scale worker replicas on CPU utilisation

Scaling up is immediate but limited in size. Scaling down is slow, so a brief lull does not drop capacity.
"""

import math
from dataclasses import dataclass

TOLERANCE_POINTS = 5


@dataclass(frozen=True)
class Policy:
    """Inclusive replica bounds (default 1 to 12) and a positive target in percent (default 60)."""

    fewest: int = 1
    most: int = 12
    target: int = 60

    def clamp(self, replicas: int) -> int:
        """Return the number within the bounds that is nearest to `replicas`."""
        return max(self.fewest, min(self.most, replicas))


def recommend(policy: Policy, readings: list[int | None]) -> int:
    """Recommend a replica count from one utilisation reading per running replica, None where it is missing.

    If there are no readings, or their mean is at most 5 points from the target, keep the count. Otherwise
    multiply it by the mean over the target and round up. Either way, clamp the result to the policy.
    """
    running = len(readings)
    known = [reading for reading in readings if reading is not None]
    if not known:
        return policy.clamp(running)
    load = sum(known)
    if abs(load / len(known) - policy.target) <= TOLERANCE_POINTS:
        return policy.clamp(running)
    return policy.clamp(math.ceil(running * load / (len(known) * policy.target)))


def next_size(running: int, history: list[int], patience: int = 3) -> int:
    """Return the size to move to, given recommendations from oldest to newest. With none, stay.

    If the newest is above `running`, go to it, but at most to double `running` or to 4, whichever is larger.
    Otherwise shrink by a quarter of `running` (rounded down, at least 1) but not below any of the last
    `patience` (positive, default 3) recommendations. Stay if there are fewer, and never grow this way.
    """
    if not history:
        return running
    newest = history[-1]
    if newest > running:
        return min(newest, max(running * 2, 4))
    if len(history) < patience:
        return running
    needed = max(history[-patience:])
    stride = max(1, running // 4)
    return min(running, max(needed, running - stride))
