"""Writes finished episodes as chat transcripts."""

import json
from collections.abc import Iterable
from pathlib import Path

from shipgym.core.actions import EpisodeAction
from shipgym.core.sessions import Session
from shipgym.core.tool_session import ToolSession
from shipgym.rollouts.chat import Mode, transcript
from shipgym.rollouts.log import EpisodeRecord


async def write_transcripts(
    path: Path,
    records: Iterable[EpisodeRecord],
    session: Session,
    action_cls: type[EpisodeAction] | None,
    mode: Mode,
) -> None:
    """Each episode is played again for its text, so the file matches the log even after a resumed run.

    Without `action_cls`, each chat has the tools of its own task.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.draft")
    with draft.open("w", encoding="utf-8") as file:
        for record in records:
            if record.error is None:
                episode = ToolSession(session)
                await episode.reset_async(**record.reset_options)
                texts = [
                    episode.result.text,
                    *[await episode.step_async(action) for action in record.actions],
                ]
                file.write(
                    json.dumps(transcript(action_cls or episode.action_cls, texts, record.actions, mode))
                    + "\n"
                )
    draft.replace(path)
