"""A linear softmax policy, and a group-relative policy gradient to train it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shipgym.core.policies import Choices

Vector = NDArray[np.float64]

MAX_FEATURES = 128
LEARNING_RATE = 0.35
MOMENTUM, SQUARED_MOMENTUM = 0.7, 0.98


class LinearPolicy:
    """Scores each candidate action by its features. Every weight starts at zero: an even choice."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.weights: Vector = np.zeros(MAX_FEATURES)
        self._columns: dict[str, int] = {}

    def features(self, rows: Sequence[Mapping[str, float]]) -> Vector:
        matrix = np.zeros((len(rows), MAX_FEATURES))
        layouts: dict[tuple[str, ...], list[int]] = {}
        for index, row in enumerate(rows):
            layouts.setdefault(tuple(row), []).append(index)
        for names, indexes in layouts.items():
            columns = [self._columns.setdefault(name, len(self._columns)) for name in names]
            matrix[np.ix_(indexes, columns)] = [list(rows[index].values()) for index in indexes]
        return matrix

    @property
    def named_weights(self) -> dict[str, float]:
        return {name: round(float(self.weights[column]), 4) for name, column in sorted(self._columns.items())}


class Rollout:
    """Plays one episode by sampling, and sums the gradient of its choices' log-probability."""

    def __init__(self, policy: LinearPolicy, rng: Random) -> None:
        self.policy, self.rng = policy, rng
        self.gradient: Vector = np.zeros(MAX_FEATURES)

    def __call__(self, observation: Any) -> Mapping[str, Any]:
        actions, rows = zip(*self.policy.choices(observation), strict=True)
        features = self.policy.features(rows)
        logits = features @ self.policy.weights
        chances = np.exp(logits - logits.max())
        chances /= chances.sum()
        [chosen] = self.rng.choices(range(len(actions)), chances.tolist())
        self.gradient += features[chosen] - chances @ features
        action: Mapping[str, Any] = actions[chosen]
        return action


class GroupGradient:
    """Moves the weights towards the episodes that beat the others on the same problem, with Adam."""

    def __init__(self, policy: LinearPolicy) -> None:
        self.policy = policy
        self._mean: Vector = np.zeros(MAX_FEATURES)
        self._square: Vector = np.zeros(MAX_FEATURES)
        self._updates = 0

    def update(self, rollouts: Sequence[Rollout], returns: Sequence[float]) -> None:
        if len(set(returns)) < 2:
            return
        advantages = (np.array(returns) - np.mean(returns)) / np.std(returns)
        gradient = advantages @ np.array([rollout.gradient for rollout in rollouts]) / len(rollouts)
        self._updates += 1
        self._mean += (1 - MOMENTUM) * (gradient - self._mean)
        self._square += (1 - SQUARED_MOMENTUM) * (gradient**2 - self._square)
        mean = self._mean / (1 - MOMENTUM**self._updates)
        square = self._square / (1 - SQUARED_MOMENTUM**self._updates)
        self.policy.weights += LEARNING_RATE * mean / (np.sqrt(square) + 1e-8)
