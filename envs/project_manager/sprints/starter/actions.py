"""The one verb of the starter: `assign`, which needs no task while there is only one."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from pydantic import Field

from project_manager.models import Id
from shipgym.core.actions import PlainAction, Verb


class Choose(PlainAction):
    verbs: ClassVar[Mapping[str, Verb]] = {"assign": Verb("give the task to a developer.", ("dev_id",))}
    how_to_reply: ClassVar[str] = "Reply with the developer's name."

    action_type: Literal["assign"] = Field(description="What to do today.")
    task_id: Id | None = Field(default=None, description="A task's id, such as T01.")
    dev_id: Id | None = Field(default=None, description="A developer's name.")


class Assign(Choose):
    verbs: ClassVar[Mapping[str, Verb]] = {
        "assign": Verb("give a task to a developer.", ("task_id", "dev_id"))
    }
    how_to_reply: ClassVar[str] = "Reply with a task's id and a developer's name."
