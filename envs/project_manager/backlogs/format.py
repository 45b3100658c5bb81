"""The shape of a scenario file."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

from project_manager.models import MAX_DAYS, MAX_ID, MAX_TASKS, Skill, TaskType

MAX_DEVELOPERS = 200
MAX_TEXT = 2_000


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _not_bool(value: Any) -> Any:
    if isinstance(value, bool):
        raise PydanticCustomError("number_type", "Input should be a number, not true or false")
    return value


def _one_line(text: str) -> str:
    return " ".join(text.split())


Id = Annotated[str, Field(min_length=1, max_length=MAX_ID)]
Text = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_one_line)]
Whole = Annotated[int, BeforeValidator(_not_bool)]
Count = Annotated[Whole, Field(ge=1, le=MAX_DAYS)]


class _Entry(BaseModel):
    # Unknown keys are refused, because a misspelt `depends_on` would silently change the project.
    model_config = ConfigDict(
        extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )

    @model_validator(mode="before")
    @classmethod
    def _leave_out_blanks(cls, data: Any) -> Any:
        return (
            {key: value for key, value in data.items() if value is not None}
            if isinstance(data, dict)
            else data
        )


class DeveloperEntry(_Entry):
    id: Id
    name: Text
    skill: Annotated[Skill, BeforeValidator(_lower)]
    capacity: Count
    productivity: Annotated[float, BeforeValidator(_not_bool)] = Field(default=1.0, ge=0.01, le=100)


class TaskEntry(_Entry):
    id: Id
    name: Text
    task_type: Annotated[TaskType, BeforeValidator(_lower)]
    priority: Whole = Field(ge=1, le=5)
    effort: Count
    required_skill: Annotated[Skill, BeforeValidator(_lower)]
    area: Text = "general"
    deadline: Count | None = None
    sprint: Count | None = None
    deadline_day: Count | None = None
    depends_on: list[Id] | None = Field(default=None, max_length=MAX_TASKS)


class AbsenceEntry(_Entry):
    dev_id: Id
    day_start: Count
    day_end: Count
    reason: Text = "away"


class InstructionEntry(_Entry):
    id: Id
    release_day: Count
    text: Text
    target_sprint: Count
    affects_tasks: list[Id] = Field(max_length=MAX_TASKS)


class Team(_Entry):
    developers: list[DeveloperEntry] = Field(min_length=1, max_length=MAX_DEVELOPERS)
    absences: list[AbsenceEntry] | None = Field(default=None, max_length=MAX_TASKS)


class ScenarioEntry(Team):
    description: Text = ""
    difficulty: Text = "custom"
    num_sprints: Count | None = None
    days_per_sprint: Count = 10
    tasks: list[TaskEntry] = Field(min_length=1, max_length=MAX_TASKS)
    instructions: list[InstructionEntry] | None = Field(default=None, max_length=MAX_TASKS)


class ScenarioFile(_Entry):
    # Beside `scenarios` a file may keep notes, or YAML anchors.
    model_config = ConfigDict(extra="ignore")

    scenarios: dict[Id, ScenarioEntry] = Field(min_length=1)
