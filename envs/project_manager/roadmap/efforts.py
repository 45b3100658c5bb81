"""Why estimates are wrong. The causes stay the same through a project, so they can be learned."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from project_manager.roadmap.levels import Level

OVERRUN = (1.5, 2.1)


class Overruns:
    def __init__(self, people: Sequence[str], components: Sequence[str], level: Level, rng: Random) -> None:
        def some(names: Sequence[str], count: int) -> dict[str, float]:
            return {
                name: round(rng.uniform(*OVERRUN), 1)
                for name in rng.sample(names, min(count, len(names) // 2))
            }

        self.optimists, self.swamps = some(people, level.optimists), some(components, level.swamps)
        self.mean = fmean(self.optimists.get(name, 1) for name in people) * fmean(
            self.swamps.get(name, 1) for name in components
        )
        self._noise, self._rng = level.noise, rng

    def draw(self, estimator: str, component: str) -> float:
        """One task's true effort over its estimate."""
        luck = self._rng.uniform(1 - self._noise, 1 + self._noise)
        return self.optimists.get(estimator, 1) * self.swamps.get(component, 1) * luck
