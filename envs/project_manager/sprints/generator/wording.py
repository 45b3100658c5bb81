"""Puts demands into a stakeholder's words."""

from collections.abc import Sequence
from random import Random

from project_manager.sprints.generator.demands import Demand
from project_manager.sprints.generator.levels import SPRINT_LENGTH
from project_manager.sprints.generator.words import words
from project_manager.sprints.instructions import FinishBy, Freeze, Rule
from project_manager.sprints.problem import Developer, Instruction, Task, sprint_of

ASIDE_CHANCE = 0.3


def word_demands(
    demands: Sequence[Demand], tasks: Sequence[Task], team: Sequence[Developer], rng: Random
) -> tuple[Instruction, ...]:
    ids = {demand: f"I{number:02}" for number, demand in enumerate(demands, 1)}
    # People mostly say names, and sometimes ids.
    mentions: dict[str, tuple[str, ...]] = {task.id: (task.id, f'"{task.name}"') for task in tasks}
    mentions |= {dev.id: (dev.id, dev.name, dev.name) for dev in team}
    instructions = []
    for demand in demands:
        earlier = ids[demand.withdraws] if demand.withdraws else None
        sentences = []
        if earlier:
            sentences.append(
                rng.choice(words()["override" if demand.rule else "revoke"]).format(earlier=earlier)
            )
        if demand.rule:
            sentences.append(_sentence(demand.rule, mentions, rng))
        if rng.random() < ASIDE_CHANCE:
            sentences.append(rng.choice(words()["asides"]))
        rule = demand.rule or (demand.withdraws.rule if demand.withdraws else None)
        assert rule is not None
        affected = _affected(rule, [task for task in tasks if task.created_day <= demand.day])
        instructions.append(
            Instruction(
                id=ids[demand],
                release_day=demand.day,
                text=f"{rng.choice(words()['stakeholders'])}: {' '.join(sentences)}",
                target_sprint=sprint_of(max(demand.day, _last_day(rule, affected)), SPRINT_LENGTH),
                affects_tasks=tuple(task.id for task in affected),
                rule=demand.rule,
                withdraws=earlier,
            )
        )
    return tuple(instructions)


def _sentence(rule: Rule, mentions: dict[str, tuple[str, ...]], rng: Random) -> str:
    slots = dict(vars(rule))
    if isinstance(rule, FinishBy):
        sprint, into_next = divmod(rule.day, SPRINT_LENGTH)
        slots = {
            "task": rule.tasks[0],
            "day": f"day {rule.day}" if into_next else f"the end of sprint {sprint}",
        }
    said = {
        slot: rng.choice(mentions[value]) if value in mentions else value for slot, value in slots.items()
    }
    template: str = rng.choice(words()[rule.kind])
    return template.format(**said)


def _affected(rule: Rule, known: Sequence[Task]) -> list[Task]:
    named = rule.tasks if isinstance(rule, FinishBy) else vars(rule).values()
    return [task for task in known if task.id in named or task.area in named]


def _last_day(rule: Rule, affected: Sequence[Task]) -> int:
    """Only what the agent can already see: the planted schedule must not show through."""
    if isinstance(rule, FinishBy):
        return rule.day
    return rule.last_day if isinstance(rule, Freeze) else max(task.deadline for task in affected)
