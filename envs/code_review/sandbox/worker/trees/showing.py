"""Text from a run, without what differs between runs or machines."""

import re
import traceback
from functools import cache
from pathlib import Path

from .. import limits

ADDRESS = r"\b0x[0-9a-f]{9,}\b"
FRAMES = 6
LINE_CHARACTERS = 160
SNIPPET = "snippet"


@cache
def tree() -> Path:
    """Where the child started, even if the code has since changed folder."""
    return Path.cwd()


def tidied(text: str) -> str:
    return re.sub(ADDRESS, "0x...", text).replace(f"{tree()}/", "").replace(str(tree().parent), "..")


def described(error: BaseException) -> str:
    """The last of the repository's own frames, and the error."""
    frames = [
        f"  {frame.filename}:{frame.lineno} in {frame.name}: {(frame.line or '')[:LINE_CHARACTERS]}"
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename.startswith((str(tree()), SNIPPET))
    ]
    ending = "".join(traceback.format_exception_only(error)).strip()
    return tidied("\n".join([*frames[-FRAMES:], tidied(ending)[: limits.ENDING_CHARACTERS // 2]]))
