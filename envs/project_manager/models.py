"""What the agent sends and sees."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, Field

from shipgym.core.models import EpisodeAction, EpisodeObservation, EpisodeState, ResetOptions, Verb, View

Skill = Literal["backend", "frontend", "devops", "fullstack"]
TaskType = Literal["feature", "bug", "urgent_bug", "tech_debt"]
TaskStatus = Literal["backlog", "in_progress", "blocked", "done", "missed"]
InstructionStatus = Literal["open", "followed", "broken", "withdrawn", "noted"]

BACKLOG = "backlog"
MAX_ID = 64
MAX_TASKS = 2_000
MAX_DAYS = 1_000

Id = Annotated[str, Field(max_length=1_000)]


class ProjectManagerAction(EpisodeAction):
    """One day's decision."""

    verbs: ClassVar[Mapping[str, Verb]] = {
        "assign": Verb("queue an unassigned task on a developer, by its priority.", ("task_id", "dev_id")),
        "reassign": Verb(
            'move a task, with its progress, to another developer or to "backlog".', ("task_id", "dev_id")
        ),
        "reprioritize": Verb(
            "move a task within its queue (1 is first, 5 last). Its worth stays the same.",
            ("task_id", "new_priority"),
        ),
        "unblock": Verb("clear a blocked task, so that work on it resumes today.", ("task_id",)),
        "sprint_plan": Verb(
            'order tasks ahead of others. Only with dev_ids, one per task (or "backlog"), are they moved.',
            ("task_ids",),
            ("dev_ids",),
        ),
        "skip": Verb("pass up to that many days (1 by default), stopping at a decision.", (), ("days",)),
    }

    action_type: Literal["assign", "reassign", "reprioritize", "unblock", "sprint_plan", "skip"] = Field(
        description="What to do today."
    )
    task_id: Id | None = Field(default=None, description="A task's id, such as T01.")
    dev_id: Id | None = Field(default=None, description="A developer's id, such as dev1.")
    new_priority: int | None = Field(default=None, ge=1, le=5, description="1 is worked first, 5 last.")
    task_ids: list[Id] | None = Field(
        default=None, max_length=MAX_TASKS, description="Task ids, in the order of work."
    )
    dev_ids: list[Id] | None = Field(
        default=None, max_length=MAX_TASKS, description="Who gets each of task_ids, in the same order."
    )
    days: int | None = Field(default=None, ge=1, le=MAX_DAYS, description="The most days to pass.")
    notes: str | None = Field(default=None, max_length=20_000, description="Free text; it is not scored.")


class ProjectManagerOptions(ResetOptions):
    scenario: str | None = Field(
        default=None,
        max_length=MAX_ID,
        description="For `roadmap`: one of your own, in place of a generated project.",
    )


class TaskMetadata(View):
    sprint: int = Field(description="The sprint in which the task is due.")
    deadline_day: int = Field(description="The same as the task's deadline.")
    depends_on: list[str] = Field(description="Tasks that must be done before work on this one can start.")
    tech_debt: bool = Field(description="Whether it was missed at a review and is still not done.")


class TaskView(View):
    id: str = Field(description="The id that actions use.")
    name: str = Field(description="A short title.")
    area: str = Field(description="The part of the product that it touches.")
    task_type: TaskType = Field(description="The kind of work.")
    priority: int = Field(description="Its place in a queue, 1 first; reprioritize changes this.")
    worth: int = Field(description="What delivering it on time is worth, 1 to 5; no action changes this.")
    effort: int = Field(description="Its size in points.")
    deadline: int = Field(description="The last day on which finishing it counts.")
    required_skill: Skill = Field(description="The skill that it needs; fullstack developers have them all.")
    status: TaskStatus = Field(description="Where it stands.")
    assigned_to: str | None = Field(description="Whose queue it is in, or who finished it.")
    progress: float = Field(description="The share of its effort that is done, 0 to 1.")
    days_in_progress: int = Field(description="Days of work put into it.")
    created_day: int = Field(description="The day on which it appeared.")
    metadata: TaskMetadata = Field(description="Its sprint, dependencies and debt.")


class AbsenceView(View):
    day_start: int = Field(description="The first day away.")
    day_end: int = Field(description="The last day away.")
    reason: str = Field(description="Why.")


class DeveloperView(View):
    id: str = Field(description="The id that actions use.")
    name: str = Field(description="The name that stakeholders use.")
    skill: Skill = Field(description="The tasks that they can take.")
    capacity: int = Field(description="The points that they can hold without being overloaded.")
    current_load: float = Field(description="The points left in their queue.")
    assigned_tasks: list[str] = Field(description="Their queue, in the order of work.")
    is_available: bool = Field(description="Whether they are at work today.")
    productivity: float = Field(description="Points a day, before load and tech debt slow them.")
    strain: int = Field(description="Rises on each overloaded day and falls on others, until a burnout.")
    absences: list[AbsenceView] = Field(description="Their known absences that have not ended.")


class InstructionView(View):
    id: str = Field(description="The id by which later instructions refer to it.")
    release_day: int = Field(description="The day on which it was given.")
    text: str = Field(description="What the stakeholder said.")
    target_sprint: int = Field(description="The sprint that it concerns.")
    affects_tasks: list[str] = Field(description="The tasks that it concerns.")
    followed: bool = Field(description="Whether the outcome has shown it to be followed.")
    status: InstructionStatus = Field(description="`noted` marks one that only withdraws another.")


class RoadmapPerson(View):
    name: str = Field(description="The name that actions and messages use.")
    team: str = Field(description="Their team.")
    skills: list[str] = Field(description="The tasks that they can take.")
    away: list[int] = Field(description="Their holidays and leave.")
    pace: float = Field(description="Points a day.")
    component: str | None = Field(description="The one that they last worked in.")
    queue: list[str] = Field(description="What they are to do, in order.")


class RoadmapTask(View):
    id: str = Field(description="The id that actions use.")
    title: str = Field(description="A few words.")
    milestone: str = Field(description="The one that it is part of.")
    component: str = Field(description="The part of the product that it touches.")
    skill: str = Field(description="The skill that it needs.")
    estimate: int = Field(description="In points.")
    estimator: str = Field(description="Who made the estimate.")
    depends_on: list[str] = Field(description="Tasks that must be finished first.")
    effort: int | None = Field(description="Its true size, once that has been reported.")
    spent: float = Field(description="The points that are done.")
    worker: str | None = Field(description="Who last worked on it.")
    finished_on: int | None = Field(description="The day on which it was finished.")


class RoadmapMilestone(View):
    id: str = Field(description="The id that promises use.")
    value: int = Field(description="What it earns by its due day.")
    due: int = Field(description="The last day on which it earns all of that.")
    tasks: list[str] = Field(description="It is finished when these are.")
    promise: int = Field(description="The day that is promised. 0 is none.")
    finished_on: int | None = Field(description="The day on which it was finished.")


class RoadmapMessage(View):
    id: str = Field(description="The id by which later messages refer to it.")
    day: int = Field(description="The day on which it came.")
    sender: str = Field(description="Who wrote it.")
    text: str = Field(description="What they wrote.")
    broken: bool = Field(description="Whether the work has broken it.")


class RoadmapView(View):
    people: list[RoadmapPerson] = Field(description="Everyone, of every team.")
    tasks: list[RoadmapTask] = Field(description="Every task.")
    milestones: list[RoadmapMilestone] = Field(description="Every milestone.")
    messages: list[RoadmapMessage] = Field(description="Those that have come.")


class StepInfo(View):
    episode_id: str = Field(default="", description="The episode's id.")
    step: int = Field(default=0, description="Actions taken so far.")


class _Board(BaseModel):
    current_day: int = Field(default=0, description="Today, counted from 1.")
    current_sprint: int = Field(default=0, description="Today's sprint, counted from 1.")
    sprint_length: int = Field(default=0, description="Days in a sprint.")
    total_days: int = Field(default=0, description="Days in the episode.")
    developers: list[DeveloperView] = Field(default_factory=list, description="The team.")
    tasks: list[TaskView] = Field(default_factory=list, description="Every task that has appeared.")
    instruction_following_score: float = Field(
        default=1.0, description="The share followed, of the instructions that have been judged."
    )
    team_health: float = Field(default=1.0, description="Falls from 1 with overload and burnouts.")
    tech_debt: list[str] = Field(default_factory=list, description="Missed tasks that are still not done.")
    sprint_rewards: list[float] = Field(
        default_factory=list, description="For each ended sprint, the share of its worth delivered on time."
    )


class ProjectManagerObservation(EpisodeObservation, _Board):
    """The project on the morning of `current_day`."""

    task_id: str = Field(default="", description="The same as task_name.")
    tasks_completed: int = Field(default=0, description="Tasks that are done.")
    tasks_missed: int = Field(default=0, description="Tasks that were missed and not taken up again.")
    tasks_in_progress: int = Field(default=0, description="Tasks that are queued or blocked.")
    tasks_backlog: int = Field(default=0, description="Tasks that wait for a developer.")
    workload_balance_score: float = Field(
        default=1.0, description="1 when everyone is equally loaded, down to 0. It is not scored."
    )
    events: list[str] = Field(default_factory=list, description="What happened since the last action.")
    instruction_queue: list[InstructionView] = Field(
        default_factory=list, description="Every instruction given so far."
    )
    roadmap: RoadmapView | None = Field(default=None, description="The board of the task `roadmap`.")
    info: StepInfo = Field(default_factory=StepInfo, description="The episode's id and step.")


class ProjectManagerState(EpisodeState, _Board):
    """The project so far, with nothing of what is still to come."""

    released_instructions: list[InstructionView] = Field(
        default_factory=list, description="Every instruction given so far."
    )
    followed_instructions: list[str] = Field(default_factory=list, description="The ids of those followed.")
    events_log: list[str] = Field(default_factory=list, description="Everything that has happened.")
