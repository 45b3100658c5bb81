"""Which of the changed lines a test runs, and how many of the package's calls deep."""

import sys
from collections.abc import Collection, Mapping
from types import FrameType
from typing import Any

from .showing import tree


class Reach:
    def __init__(self, watched: Mapping[str, Collection[int]], sources: Collection[str]) -> None:
        self._watched = {str(tree() / path): (path, set(lines)) for path, lines in watched.items()}
        self._sources = {str(tree() / path) for path in sources}
        self._matters: dict[object, bool] = {}
        self._depths: dict[tuple[str, int], int] = {}

    def start(self) -> None:
        self._depths = {}
        sys.settrace(self._on_call)

    def stop(self) -> list[tuple[str, int, int]]:
        sys.settrace(None)
        return [(path, line, depth) for (path, line), depth in self._depths.items()]

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if not (watched := self._watched.get(code.co_filename)):
            return None
        if code not in self._matters:
            self._matters[code] = any(line in watched[1] for *_, line in code.co_lines())
        return self._on_line(frame, event, argument) if self._matters[code] else None

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        path, lines = self._watched[frame.f_code.co_filename]
        if frame.f_lineno in lines and (path, frame.f_lineno) not in self._depths:
            depth, caller = 1, frame.f_back
            while caller:
                depth, caller = depth + (caller.f_code.co_filename in self._sources), caller.f_back
            self._depths[path, frame.f_lineno] = depth
        return self._on_line
