"""Plays a logged episode's actions again, and checks every reward."""

import asyncio
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from shipgym.core.registry import AnyEnvironment
from shipgym.core.sessions import Session
from shipgym.core.task import Task
from shipgym.core.tool_session import ToolSession
from shipgym.errors import UsageError, explain
from shipgym.rollouts.log import EpisodeRecord

Watch = Callable[[Any], None]


def first_difference(
    environment: AnyEnvironment, record: EpisodeRecord, watch: Watch | None = None
) -> str | None:
    """None if the episode repeats exactly. A failed episode is checked as far as it went.

    `watch` is given each observation, for as long as they agree with the log.
    """
    task, since = environment.playable.get(record.task_name), []
    if task and record.format > 1 and record.data != (data := task.data(environment.settings)):
        return f"it was played on {_data_name(record.data)}, and this is {_data_name(data)}"
    if task and record.version != task.version:
        versions = [Task.version, *task.corrections]
        if record.version not in versions[:-1]:
            return f"it was logged with version {record.version}, and this is {task.version}"
        since = versions[versions.index(record.version) + 1 :]
    found = asyncio.run(difference_in_play(Session(environment), record, watch))
    if found and task and since:
        corrections = " ".join(f"Version {version}: {task.corrections[version]}" for version in since)
        return f"{found}. It was logged with version {record.version}, since corrected. {corrections}"
    return found


def _data_name(digest: str | None) -> str:
    return f"the scenario or corpus {digest}" if digest else "the built-in data"


async def difference_in_play(
    session: Session, record: EpisodeRecord, watch: Watch | None = None
) -> str | None:
    if len(record.actions) != len(record.rewards):
        return f"it has {len(record.actions)} actions but {len(record.rewards)} rewards"
    episode, watch = ToolSession(session), watch or (lambda seen: None)
    try:
        await episode.reset_async(**record.reset_options)
        watch(episode.result)
        for step, (action, logged) in enumerate(zip(record.actions, record.rewards, strict=True), 1):
            await episode.step_async(action)
            if episode.result.reward != logged:
                return f"step {step} paid {episode.result.reward}, and the log has {logged}"
            watch(episode.result)
    except UsageError as error:
        return str(error)
    except ValidationError as error:
        return f"an action is malformed: {explain(error)}"
    seen = episode.result
    if record.error is None and (seen.score, seen.cumulative_reward) != (record.score, record.total):
        return (
            f"its score and return are {seen.score} and {seen.cumulative_reward}, "
            f"and the log has {record.score} and {record.total}"
        )
    return None
