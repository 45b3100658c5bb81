"""The fields that the actions, observations, states and options of all environments share."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from openenv.core.env_server.types import Observation, State
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from shipgym.core.lenient import LenientAction
from shipgym.core.seeding import MAX_SEED, Split

UNREADABLE = "unreadable"
"""A key of an action's `metadata`. It turns the action into a lost step, with its value as the error."""


@dataclass(frozen=True)
class Verb:
    """One `action_type`: what it does and which fields it reads."""

    description: str
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()


class EpisodeAction(LenientAction):
    """One flat action. Subclasses narrow `action_type`, add the arguments and list their `verbs`."""

    verbs: ClassVar[Mapping[str, Verb]]

    action_type: str

    @model_validator(mode="after")
    def _require_arguments(self) -> Self:
        absent = [name for name in self.verbs[self.action_type].required if getattr(self, name) is None]
        if not absent or UNREADABLE in self.metadata:
            return self
        # Only PydanticCustomError survives OpenEnv's error reply; a ValueError would end the session.
        missing = [
            InitErrorDetails(
                type=PydanticCustomError("missing", "Field required by {verb}", {"verb": self.action_type}),
                loc=(name,),
                input=None,
            )
            for name in absent
        ]
        raise ValidationError.from_exception_data(type(self).__name__, missing)

    @classmethod
    def unreadable(cls, reason: str) -> dict[str, Any]:
        """What to send in place of a reply that held no valid action."""
        return {"action_type": next(iter(cls.verbs)), "metadata": {UNREADABLE: reason}}

    @classmethod
    def manual(cls) -> str:
        """The actions, as the first observation explains them."""
        lines = [
            'Reply with one JSON action: {"action_type": TYPE, ...its fields}. A ? marks optional fields.'
        ]
        for name, verb in cls.verbs.items():
            fields = ", ".join([*verb.required, *(f"{field}?" for field in verb.optional)])
            lines.append(f"- {name}({fields}): {verb.description}")
        return "\n".join(lines)


class View(BaseModel):
    """A part of an observation that is serialised once, however many steps show it.

    To change one, build another: `model_copy` would keep the old JSON.
    """

    model_config = ConfigDict(frozen=True)

    @cached_property
    def as_json(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self)


class EpisodeObservation(Observation):
    """What every environment tells the agent after a reset or a step."""

    reward: float = Field(default=0.0, description="This step's reward, from -1 to 1.")
    task_name: str = Field(default="", description="The task being played.")
    text: str = Field(default="", description="Everything a language model needs in order to play.")
    error: str | None = Field(default=None, description="Why the rules refused the action, if they did.")
    reward_parts: dict[str, float] = Field(
        default_factory=dict, description="This step's reward by name; the parts sum to it."
    )
    cumulative_reward: float = Field(default=0.0, description="The sum of the rewards so far.")
    score: float | None = Field(default=None, description="Null until the episode ends, then 0 to 1.")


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
    split: Split = Field(default="train", description="The family of problems to draw from.")
    index: Seed | None = Field(default=None, description="A position in the split, in place of a seed.")
    view: Literal["full", "text"] = Field(
        default="full", description="`text` leaves the bulky typed fields empty."
    )
    auto_difficulty: bool = Field(default=False, description="Move through the tasks by recent scores.")
    success_threshold: float = Field(
        default=0.7, ge=0, le=1, description="The mean score above which `auto_difficulty` moves up."
    )
