"""A file that is being read, with what the user said about it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from shipgym.analysis.runs import Warn
from shipgym.errors import UsageError

DecimalMark = Literal["point", "comma"]


class NoRewards(UsageError):
    """The file is no reward log, which is normal for a file that only lies in the same folder."""


class BrokenJson(UsageError):
    """The file is not whole, so an earlier checkpoint may have to stand in."""


@dataclass(frozen=True)
class Source:
    path: Path
    column: str | None
    decimal: DecimalMark | None
    warn: Warn

    def text(self) -> str:
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := self.path.read_text(encoding="utf-8-sig")).rstrip("\0")[:4]:
                return text
        raise UsageError(f"{self.path} is not UTF-8 text; save it as UTF-8.")

    def warn_of_cut_line(self, number: int) -> None:
        self.warn(f"{self.path}, line {number} is cut off, and was skipped.")
