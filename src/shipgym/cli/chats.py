"""The files for fine-tuning that `run` writes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from shipgym.cli.playing import Playing
from shipgym.core.sessions import Session
from shipgym.core.tools import Mode
from shipgym.errors import UsageError
from shipgym.rollouts.log import EpisodeRecord, is_log
from shipgym.rollouts.transcripts import best_and_worst, chat_row, has_a_reply, preference_row, replacing
from shipgym.terminal import remarks


@dataclass(frozen=True)
class ChatFiles:
    transcripts: Path | None
    preferences: Path | None
    min_score: float
    mode: Mode

    def __post_init__(self) -> None:
        for path in filter(None, (self.transcripts, self.preferences)):
            if path.is_dir():
                raise UsageError(f"{path} is a folder. Name a file.")
            if is_log(path):
                raise UsageError(f"{path} is an episode log, and would be replaced. Name another file.")

    @contextmanager
    def writing(self) -> Iterator[Callable[[Playing, Sequence[EpisodeRecord]], None]]:
        """Yields a function for each environment's episodes. On an error, the files stay as they were."""
        counts, paths = Counter[Path](), list(filter(None, (self.transcripts, self.preferences)))

        async def export(records: Sequence[EpisodeRecord], session: Session) -> None:
            chat = partial(chat_row, session=session, mode=self.mode)
            for record in filter(self._is_kept, records) if self.transcripts else ():
                write(self.transcripts, await chat(record))
            for best, worst in best_and_worst(records) if self.preferences else ():
                if self._is_kept(best):
                    write(self.preferences, preference_row(await chat(best), await chat(worst)))

        def write(path: Path | None, row: dict[str, object]) -> None:
            assert path
            writers[path](row)
            counts[path] += 1

        with ExitStack() as stack:
            writers = {path: stack.enter_context(replacing(path)) for path in paths}
            yield lambda playing, records: playing.in_a_session(partial(export, records))
        for path in paths:
            remarks.print(f"{path} has {counts[path]} rows.")

    def _is_kept(self, record: EpisodeRecord) -> bool:
        return record.score is not None and record.score >= self.min_score and has_a_reply(record)
