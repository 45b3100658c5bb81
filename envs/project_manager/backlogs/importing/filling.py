"""Gives each task all that a scenario needs, and reports whatever the export did not say."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from graphlib import TopologicalSorter
from math import ceil
from statistics import median_high
from typing import Any, get_args

from project_manager.backlogs.format import MAX_TEXT, Team
from project_manager.backlogs.importing.issues import Issue, Report, meaning, naturally, plain
from project_manager.models import MAX_DAYS, Skill
from project_manager.sprints.problem import can_do

USUAL_EFFORT, USUAL_PRIORITY = 3, 3
SLACK = 1.25
"""A project of unknown length lasts this many times the days that its work needs."""

Task = dict[str, Any]


@dataclass(frozen=True)
class Calendar:
    start: date
    days_per_sprint: int
    sprints: int | None

    def day_of(self, when: date) -> int:
        """The working days from the start up to then. A weekend counts as the Friday before it."""
        weeks, rest = divmod((when - self.start).days + 1, 7)
        return 5 * weeks + sum((self.start.weekday() + day) % 7 < 5 for day in range(rest))


def scenario(issues: list[Issue], team: Team, calendar: Calendar, report: Report) -> dict[str, Any]:
    estimates = [ceil(issue.points) for issue in issues if issue.points]
    usual = min(MAX_DAYS, median_high(estimates)) if estimates else USUAL_EFFORT
    tasks = [_task(issue, usual, report) for issue in issues]
    _give_skills(issues, tasks, team, report)
    sprints = _give_deadlines(issues, tasks, _days_needed(tasks, team), calendar, report)
    for task in tasks:
        if all(
            task["effort"] > d.capacity for d in team.developers if can_do(d.skill, task["required_skill"])
        ):
            report.warnings.append(
                f"{task['id']} overloads whoever can do it: split it, or raise a capacity."
            )
    return {
        "description": f"An imported backlog. Day 1 is the first weekday from {calendar.start}.",
        "num_sprints": sprints,
        "days_per_sprint": calendar.days_per_sprint,
        **team.model_dump(exclude_defaults=True),
        "tasks": tasks,
    }


def _task(issue: Issue, usual_effort: int, report: Report) -> Task:
    def settled(name: str, found: Any, otherwise: str | int, written: str) -> Any:
        if not found:
            report.assume(
                issue.key, name, otherwise, f"{written[:40]!r} is unknown" if written else "it has none"
            )
        return found or otherwise

    title = " ".join(issue.title.split())
    if len(title) > MAX_TEXT:
        report.assume(issue.key, "name", None, f"its title is cut at {MAX_TEXT} characters")
    effort = min(max(1, ceil(issue.points)), MAX_DAYS) if issue.points is not None else None
    if effort and effort != issue.points:
        report.assume(issue.key, "effort", effort, f"efforts are whole points, from 1 to {MAX_DAYS}")
    is_debt = meaning("task_type", *issue.labels) == "tech_debt"
    kind = "tech_debt" if is_debt else meaning("task_type", issue.kind)
    return {
        "id": issue.key,
        "name": settled("name", title[:MAX_TEXT], issue.key, ""),
        "task_type": settled("task_type", kind, "feature", issue.kind),
        "priority": int(
            settled("priority", meaning("priority", issue.priority), USUAL_PRIORITY, issue.priority)
        ),
        "effort": settled("effort", effort, usual_effort, ""),
        **({"area": issue.components[0][:MAX_TEXT]} if issue.components else {}),
        **({"depends_on": issue.blocked_by} if issue.blocked_by else {}),
    }


def _paces(team: Team) -> dict[str, float]:
    """By skill, the points a day of all who have it."""
    paces = {
        skill: sum(d.productivity for d in team.developers if can_do(d.skill, skill))
        for skill in get_args(Skill)
    }
    return {skill: pace for skill, pace in paces.items() if pace}


def _give_skills(issues: list[Issue], tasks: list[Task], team: Team, report: Report) -> None:
    paces, load = _paces(team), Counter[str]()
    skill_of = {plain(name): d.skill for d in team.developers for name in (d.id, d.name)}
    own = [skill for skill in paces if any(d.skill == skill for d in team.developers)]
    named = [meaning("skill", *issue.components, *issue.labels) for issue in issues]
    for skill, task in zip(named, tasks, strict=True):
        load[skill or ""] += task["effort"]
    for issue, skill, task in zip(issues, named, tasks, strict=True):
        if skill not in paces:
            cause = f"nobody in the team can do {skill}" if skill else "no label or component names one"
            assignees = skill_of.get(plain(issue.assignee)) if issue.assignee else None
            skill = assignees or min(own, key=lambda skill: load[skill] / paces[skill])
            load[skill] += task["effort"]
            chosen = "its assignee's" if assignees else "the least loaded"
            report.assume(issue.key, "required_skill", skill, f"{cause}, so it is {chosen}")
        task["required_skill"] = skill


def _days_needed(tasks: list[Task], team: Team) -> int:
    """By the whole team, by the busiest skill or by the longest chain, at the slowest person's pace."""
    slowest = min(developer.productivity for developer in team.developers)
    by_id, chain = {task["id"]: task for task in tasks}, dict[str, float]()
    for key in TopologicalSorter(
        {key: task.get("depends_on", ()) for key, task in by_id.items()}
    ).static_order():
        before = max((chain[other] for other in by_id[key].get("depends_on", ())), default=0)
        chain[key] = before + ceil(by_id[key]["effort"] / slowest)
    by_skill = [
        sum(task["effort"] for task in tasks if task["required_skill"] == skill) / pace
        for skill, pace in _paces(team).items()
    ]
    by_team = sum(task["effort"] for task in tasks) / sum(d.productivity for d in team.developers)
    return ceil(SLACK * max(by_team, *by_skill, *chain.values()))


def _give_deadlines(
    issues: list[Issue], tasks: list[Task], days_needed: int, calendar: Calendar, report: Report
) -> int:
    """Returns the number of sprints."""
    length = calendar.days_per_sprint
    names = sorted({issue.sprint for issue in issues if issue.sprint}, key=naturally)
    ends = {name: number * length for number, name in enumerate(names, 1)}
    wanted = [calendar.day_of(issue.due) if issue.due else ends.get(issue.sprint) for issue in issues]
    sprints = calendar.sprints
    if sprints is None:
        sprints = min(
            ceil(max(1, *(days_needed if day is None else day for day in wanted)) / length),
            MAX_DAYS // length,
        )
        report.assume(
            None, "num_sprints", sprints, "it covers the due dates and the undated work; see --sprints"
        )
    last = sprints * length
    for issue, task, day in zip(issues, tasks, wanted, strict=True):
        task["deadline"], cause = day, None
        if day is None:
            task["deadline"], cause = last, "it has no due date, so it is due on the last day"
        elif day < 1:
            task["deadline"], cause = length, "it is overdue, so it is due in the first sprint"
        elif day > last:
            task["deadline"], cause = last, "it is due after the last day"
        elif not issue.due:
            cause = "it has no due date, so it is due with its sprint or milestone, in order of their names"
        if cause:
            report.assume(issue.key, "deadline", task["deadline"], cause)
    return sprints
