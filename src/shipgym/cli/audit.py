from typing import TYPE_CHECKING, Annotated

import typer

from shipgym.cli.flags import AnyEnv, Tasks, settings_for
from shipgym.errors import ShipgymError, UsageError
from shipgym.terminal import AsJson, print_json, print_table, progress, results

if TYPE_CHECKING:
    from shipgym.rollouts.audit import TaskAudit


def audit(
    ctx: typer.Context,
    env: AnyEnv = None,
    episodes: Annotated[int, typer.Option(min=1, help="Episodes per task and policy.")] = 50,
    tasks: Tasks = None,
    as_json: AsJson = False,
) -> None:
    """Measure that problems are solvable, fresh and repeatable, and that no shortcut pays."""
    from shipgym.core.registry import environment_names, load_spec
    from shipgym.rollouts import audit as auditor

    audits: list[TaskAudit] = []
    for name, settings in settings_for(ctx, [env] if env else environment_names()).items():
        spec = load_spec(name)
        environment = spec.environment(settings)
        built_in = {*environment.tasks, *(task.name for task in environment.catalogue)}
        # A user's own task has no oracle, even under a built-in task's name.
        built_in -= {task.name for task in environment.own_tasks()}
        known = [task for task in environment.playable if task in built_in]
        if unknown := set(tasks or ()) - set(known):
            raise UsageError(f"Cannot audit {min(unknown)}. {name} has: {', '.join(known)}.")
        if not (chosen := tasks or [task for task in known if task in environment.tasks]):
            raise UsageError(f"Cannot audit {name}: your own tasks replace all of its default ones.")
        jobs = auditor.audit_jobs(spec, episodes, chosen)
        with progress(f"Auditing {name}", len(jobs)) as advance:
            found = auditor.audit(spec, settings, jobs, on_trial=advance)
        if not as_json:
            _print_audits(found)
        audits += found
    broken = [f"{found.env} {_rung(found)}: {breach}" for found in audits for breach in found.broken]
    if as_json:
        print_json({"ok": not broken, "tasks": audits})
    else:
        results.print("\n".join(broken) or "Every promise holds.")
    if broken:
        raise ShipgymError(f"A promise is broken. {broken[0]}")


def _rung(found: "TaskAudit") -> str:
    return found.task_name if found.level is None else f"{found.task_name} {found.level}"


def _print_audits(audits: "list[TaskAudit]") -> None:
    policies = dict.fromkeys(policy for found in audits for policy in found.scores)
    rows: list[list[object]] = [[policy, *(a.scores.get(policy) for a in audits)] for policy in policies]
    rows.append(["lowest oracle score", *(a.lowest_oracle_score for a in audits)])
    rows.append(["distinct problems", *(a.distinct_problems for a in audits)])
    title = f"{audits[0].env}: mean score of {audits[0].episodes} episodes"
    print_table(("policy", *map(_rung, audits)), rows, title)
