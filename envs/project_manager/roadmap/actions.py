"""The verbs of a roadmap."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from project_manager.models import MAX_DAYS, MAX_TASKS
from shipgym.core.actions import EpisodeAction, Verb

SPIKE = "spike:"
USUAL_DAYS = 5

Name = Annotated[str, Field(max_length=200)]


class Queue(BaseModel):
    """All that one person is to do, in order."""

    model_config = ConfigDict(extra="forbid")

    person: Name = Field(description="Whose it is.")
    tasks: list[Name] = Field(
        max_length=MAX_TASKS, description='Such as "T4", "T4@12" for not before day 12, or "spike:T4".'
    )


class Promise(BaseModel):
    """When a milestone will be finished."""

    model_config = ConfigDict(extra="forbid")

    milestone: Name = Field(description="Its id.")
    day: int = Field(ge=0, le=2 * MAX_DAYS, description="0 says that it is cut.")


class RoadmapAction(EpisodeAction):
    """Any number of moves, after which time runs."""

    verbs: ClassVar[Mapping[str, Verb]] = {
        "plan": Verb(
            'replace the queues and promises that you name, then let time run. "queues": [{"person": "Ada", '
            '"tasks": ["T4", "T7@12", "spike:T9"]}], "promises": [{"milestone": "M1", "day": 9}]. '
            "T7@12 is not worked on before day 12. A task leaves any other queue. Day 0 cuts a milestone.",
            optional=("queues", "promises", "days"),
        ),
        "wait": Verb(
            f"let time run, for at most this many days ({USUAL_DAYS} by default).", optional=("days",)
        ),
    }

    action_type: Literal["plan", "wait"] = Field(description="What to do.")
    queues: list[Queue] | None = Field(default=None, max_length=MAX_TASKS, description="New queues.")
    promises: list[Promise] | None = Field(default=None, max_length=MAX_TASKS, description="New promises.")
    days: int | None = Field(default=None, ge=1, le=MAX_DAYS, description="The most days to pass.")
