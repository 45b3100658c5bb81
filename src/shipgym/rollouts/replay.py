"""Plays a logged episode's actions again, and checks every reward."""

from pydantic import ValidationError

from shipgym.core.registry import AnyEnvironment
from shipgym.errors import UsageError, explain
from shipgym.rollouts.log import EpisodeRecord


def first_difference(environment: AnyEnvironment, record: EpisodeRecord) -> str | None:
    """None if the episode repeats exactly. A failed episode is checked as far as it went."""
    if record.version != environment.version:
        return f"it was logged with version {record.version}, and this is {environment.version}"
    if len(record.actions) != len(record.rewards):
        return f"it has {len(record.actions)} actions but {len(record.rewards)} rewards"
    try:
        seen = environment.reset(**{**record.options, "seed": record.seed, "task_name": record.task_name})
        for step, (action, logged) in enumerate(zip(record.actions, record.rewards, strict=True), 1):
            seen = environment.step(action)
            if seen.reward != logged:
                return f"step {step} paid {seen.reward}, and the log has {logged}"
    except UsageError as error:
        return str(error)
    except ValidationError as error:
        return f"an action is malformed: {explain(error)}"
    if record.error is None and (seen.score, seen.cumulative_reward) != (record.score, record.total):
        return (
            f"its score and return are {seen.score} and {seen.cumulative_reward}, "
            f"and the log has {record.score} and {record.total}"
        )
    return None
