"""What a roadmap's reset costs at the top level, and what learning how estimates err is worth there."""

from random import Random
from statistics import fmean, median, quantiles

from _timing import milliseconds

import shipgym
from project_manager.roadmap.levels import LEVELS
from project_manager.roadmap.policies.expert import Expert, Trusting
from shipgym.terminal import print_table

RESETS, EPISODES = 100, 30
TOP = {"task_name": "roadmap", "level": len(LEVELS) - 1, "split": "test"}
planning = shipgym.make("project_manager")


def score(policy: Expert, seed: int) -> float:
    seen = planning.reset(seed, **TOP)
    while not seen.done:
        seen = planning.step(policy(seen))
    return seen.score


if __name__ == "__main__":
    times = [milliseconds(planning.reset, seed, **TOP) for seed in range(RESETS)]
    print(f"A reset takes {median(times):.1f} ms; the 95th percentile is {quantiles(times, n=20)[-1]:.1f}.")
    rows = [
        (policy.__name__, fmean(score(policy(Random(0)), seed) for seed in range(EPISODES)))
        for policy in (Expert, Trusting)
    ]
    print_table(("policy", f"mean of {EPISODES}"), rows)
