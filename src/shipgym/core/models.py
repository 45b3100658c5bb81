"""The fields that the observations, states and options of all environments share."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from openenv.core.env_server.types import Observation, State
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_core import PydanticCustomError

from shipgym.core.actions import UNREADABLE as UNREADABLE
from shipgym.core.actions import EpisodeAction as EpisodeAction
from shipgym.core.actions import Verb as Verb
from shipgym.core.rewards import tidy
from shipgym.core.seeding import MAX_SEED, Split


class View(BaseModel):
    """A part of an observation. It cannot change, so several steps may show the same one."""

    model_config = ConfigDict(frozen=True)


class Debrief(BaseModel):
    problem: str = Field(description="What was wrong, or what had to be done.")
    solution: str = Field(description="What would have worked.")
    lost: dict[str, float] = Field(
        description="Where the score went, by reason. With the score, they sum to 1."
    )

    @classmethod
    def of(cls, problem: str, solution: str, lost: Mapping[str, float]) -> Self:
        """Leaves out the reasons that cost nothing."""
        costs = {reason: tidy(cost) for reason, cost in lost.items() if tidy(cost)}
        return cls(problem=problem, solution=solution, lost=costs)


class EpisodeObservation(Observation):
    """What every environment tells the agent after a reset or a step."""

    reward: float = Field(default=0.0, description="This step's reward, from -1 to 1.")
    task_name: str = Field(default="", description="The task being played.")
    level: int | None = Field(default=None, description="Its level, if it has levels.")
    text: str = Field(default="", description="Everything a language model needs in order to play.")
    error: str | None = Field(default=None, description="Why the rules refused the action, if they did.")
    reward_parts: dict[str, float] = Field(
        default_factory=dict, description="This step's reward by name; the parts sum to it."
    )
    cumulative_reward: float = Field(default=0.0, description="The sum of the rewards so far.")
    score: float | None = Field(default=None, description="Null until the episode ends, then 0 to 1.")
    truncated: bool = Field(default=False, description="Whether the episode ended because its steps ran out.")
    tags: dict[str, str] = Field(default_factory=dict, description="At the end, what kind of problem it was.")
    debrief: Debrief | None = Field(
        default=None, description="At the end, the answer and where the score went."
    )


class EpisodeState(State):
    """What anyone may know about a session. It never holds the seed or an answer."""

    task_name: str | None = Field(default=None, description="The task being played; null before a reset.")
    cumulative_reward: float = Field(default=0.0, description="The sum of the rewards so far.")
    done: bool = Field(default=False, description="Whether the episode has ended.")


def _refuse_bool(value: Any) -> Any:
    if isinstance(value, bool):
        raise PydanticCustomError("int_type", "Input should be a valid integer")
    return value


Seed = Annotated[int, Field(ge=0, le=MAX_SEED), BeforeValidator(_refuse_bool)]


class ResetOptions(BaseModel):
    """The arguments of `reset`. An environment with options of its own subclasses this."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    seed: Seed | None = Field(default=None, description="Chooses the problem. Without it, one is drawn.")
    episode_id: str | None = Field(default=None, max_length=255, description="The caller's own label.")
    task_name: str | None = Field(default=None, description="The task to play.")
    level: Seed | None = Field(default=None, description="How hard, for a task that has levels.")
    split: Split = Field(default="train", description="The family of problems to draw from.")
    index: Seed | None = Field(default=None, description="A position in the split, in place of a seed.")
    view: Literal["full", "text"] = Field(
        default="full", description="`text` leaves the bulky typed fields empty."
    )
    auto_difficulty: bool = Field(default=False, description="Move through the tasks by recent scores.")
    success_threshold: float = Field(
        default=0.7, ge=0, le=1, description="The mean score above which `auto_difficulty` moves up."
    )
