"""The smallest environment: say the sum of two numbers. Its variants each plant one flaw.

It overrides the hooks and lists no task objects, as every environment written for the first release does.
"""

import os
from dataclasses import dataclass
from typing import ClassVar, Literal

from shipgym.core.environment import EpisodeEnvironment
from shipgym.core.models import EpisodeAction, EpisodeObservation, EpisodeState, Verb
from shipgym.core.policies import Baselines
from shipgym.core.registry import EnvironmentSpec
from shipgym.core.rewards import RewardPart, ScoreSheet


class Say(EpisodeAction):
    verbs: ClassVar = {"say": Verb("answer.", ("number",))}
    action_type: Literal["say"] = "say"
    number: int | None = None
    words: list[str] | None = None
    code: str | None = None


@dataclass
class Sum:
    terms: tuple[int, int]
    seed: int
    score: float | None = None

    @property
    def over(self):
        return self.score is not None


class Correct(RewardPart):
    def earned(self, world):
        return world.score or 0.0


class Toy(EpisodeEnvironment):
    name, version, description = "toy", "1", "Add two numbers."
    tasks, default_task = ("low", "middle", "high"), "low"
    action_cls, observation_cls, state_cls = Say, EpisodeObservation, EpisodeState

    def start(self, draw, options):
        return Sum(tuple(draw.rng("terms").sample(range(1, 10**6), 2)), draw.seed)

    def apply(self, world, action):
        world.score = float(action.number == sum(world.terms))

    def forfeit(self, world, action):
        world.score = 0.0

    def score(self, world):
        return world.score

    def score_sheet(self, options):
        return ScoreSheet(correct=Correct())

    def briefing(self, world):
        return "{} {}".format(*world.terms)

    def update(self, world):
        return "Thank you."

    def observed_fields(self, episode):
        return {}

    def state_fields(self, world):
        return {}


class Unsolvable(Toy):
    def score(self, world):
        return world.score and 0.9


class Memorisable(Toy):
    def start(self, draw, options):
        return Sum((1, 2), draw.seed)


class ShowsSeed(Toy):
    def state_fields(self, world):
        return {"debug": world.seed}


class Unrepeatable(Toy):
    def state_fields(self, world):
        return {"process": os.getpid()}


class Crashes(Toy):
    def apply(self, world, action):
        raise KeyError(sum(world.terms))


def add(seen):
    return Say(number=sum(map(int, seen.text.split())))


def oracle(draw, settings):
    return add


def expert(rng):
    return add


def guess(rng):
    return lambda seen: Say(number=rng.randint(-9, 0))


def toy_spec(environment=Toy):
    return EnvironmentSpec(environment, Baselines(oracle, expert, guess, {"guess": guess}))
