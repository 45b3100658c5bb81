from random import Random

import numpy as np

from shipgym.training.learner import GroupGradient, LinearPolicy, Rollout


def two_arms(observation):
    return [({"arm": name}, {name: 1.0}) for name in ("good", "bad")]


def test_it_starts_even_and_learns_the_arm_that_pays():
    policy, rng = LinearPolicy(two_arms), Random(0)
    optimiser = GroupGradient(policy)

    def share_good():
        return sum(Rollout(policy, rng)(None)["arm"] == "good" for _ in range(400)) / 400

    assert 0.4 < share_good() < 0.6
    for _ in range(20):
        rollouts = [Rollout(policy, rng) for _ in range(6)]
        optimiser.update(rollouts, [float(rollout(None)["arm"] == "good") for rollout in rollouts])
    assert share_good() > 0.9


def test_a_group_of_equal_returns_teaches_nothing():
    policy = LinearPolicy(two_arms)
    rollouts = [Rollout(policy, Random(seed)) for seed in range(6)]
    for rollout in rollouts:
        rollout(None)
    GroupGradient(policy).update(rollouts, [0.1] * 6)
    assert not np.any(policy.weights)
