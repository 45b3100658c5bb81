"""Finished episodes as rows for fine-tuning: chats, and pairs of a better and a worse one."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from shipgym.core.actions import EpisodeAction
from shipgym.core.sessions import Session
from shipgym.core.tool_session import ToolSession
from shipgym.rollouts.chat import Mode, transcript
from shipgym.rollouts.log import EpisodeRecord

Row = dict[str, Any]


async def write_transcripts(
    path: Path,
    records: Iterable[EpisodeRecord],
    session: Session,
    action_cls: type[EpisodeAction] | None,
    mode: Mode,
) -> None:
    """Without `action_cls`, each chat has the tools of its own task."""
    with replacing(path) as write:
        for record in records:
            if record.error is None:
                write(await chat_row(record, session, mode, action_cls))


async def chat_row(
    record: EpisodeRecord, session: Session, mode: Mode, action_cls: type[EpisodeAction] | None = None
) -> Row:
    """The episode is played again for its text, so the row matches the log even after a resumed run."""
    episode = ToolSession(session)
    await episode.reset_async(**record.reset_options)
    texts = [episode.result.text, *[await episode.step_async(action) for action in record.actions]]
    replies = record.replies
    if replies and not record.sampling:  # A function's replies are text, and it may also give bare actions.
        mode, replies = "json", replies if len(replies) == len(record.actions) else None
    about = record.model_dump(include={"env", "task_name", "seed", "policy", "score"})
    # Tags are a list, since a table's column has one type for all tasks.
    told = {
        "level": episode.result.level,
        "split": record.options.get("split", "train"),
        "tags": [f"{name}={value}" for name, value in episode.result.tags.items()],
    }
    return transcript(action_cls or episode.action_cls, texts, record.actions, mode, replies) | about | told


def best_and_worst(records: Iterable[EpisodeRecord]) -> Iterator[tuple[EpisodeRecord, EpisodeRecord]]:
    """Of each problem whose samples scored differently."""
    groups = defaultdict(list)
    for record in records:
        if record.error is None and has_a_reply(record):
            groups[record.model_copy(update={"sample": None}).key].append(record)
    for group in groups.values():
        best, worst = (pick(group, key=lambda record: record.score or 0) for pick in (max, min))
        if best.score != worst.score:
            yield best, worst


def has_a_reply(record: EpisodeRecord) -> bool:
    """A model that had no room for the briefing wrote nothing."""
    return bool(record.replies or not record.sampling)


def preference_row(chosen: Row, rejected: Row) -> Row:
    """In the form that TRL's `DPOTrainer` takes. The prompt is all that the two have in common."""
    better, worse = chosen["messages"], rejected["messages"]
    shared = next((at for at, (a, b) in enumerate(zip(better, worse, strict=False)) if a != b), 1)
    shared -= 1 - shared % 2  # A prompt ends where the model is to speak.
    about = {key: value for key, value in chosen.items() if key not in ("messages", "score")}
    return {
        "prompt": better[:shared],
        "chosen": better[shared:],
        "rejected": worse[shared:],
        "chosen_score": chosen["score"],
        "rejected_score": rejected["score"],
        **about,
    }


@contextmanager
def replacing(path: Path) -> Iterator[Callable[[Row], None]]:
    """Yields a function that writes a row. The file is replaced only once all are written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.draft")
    try:
        with draft.open("w", encoding="utf-8") as file:
            yield lambda row: print(json.dumps(row), file=file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
