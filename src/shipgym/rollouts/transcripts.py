"""Writes finished episodes as chat transcripts."""

import json
from collections.abc import Iterable
from pathlib import Path

from shipgym.core.models import EpisodeAction
from shipgym.rollouts.chat import Mode, transcript
from shipgym.rollouts.log import EpisodeRecord
from shipgym.rollouts.sessions import Session


async def write_transcripts(
    path: Path,
    records: Iterable[EpisodeRecord],
    session: Session,
    action_cls: type[EpisodeAction],
    mode: Mode,
) -> None:
    """Each episode is played again for its text, so the file matches the log even after a resumed run."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.draft")
    with draft.open("w", encoding="utf-8") as file:
        for record in records:
            if record.error is None:
                texts = [
                    (await session.reset(seed=record.seed, task_name=record.task_name, **record.options)).text
                ]
                texts += [(await session.step(action)).text for action in record.actions]
                file.write(json.dumps(transcript(action_cls, texts, record.actions, mode)) + "\n")
    draft.replace(path)
