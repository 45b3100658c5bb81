from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from shipgym.terminal import progress

if TYPE_CHECKING:
    from shipgym.rollouts.log import EpisodeRecord, LogWriter


@contextmanager
def recording(
    description: str, total: int, out: "Path | LogWriter | None"
) -> Iterator["Callable[[EpisodeRecord], None]"]:
    """Yields a function that logs a finished episode and moves the progress bar."""
    from shipgym.rollouts.log import LogWriter

    with ExitStack() as stack:
        log = stack.enter_context(LogWriter(out)) if isinstance(out, Path) else out
        advance = stack.enter_context(progress(description, total))

        def keep(record: "EpisodeRecord") -> None:
            if log:
                log.append(record)
            advance()

        yield keep
