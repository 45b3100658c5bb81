"""A Gymnasium space of any text, which `AsyncVectorEnv` can keep in shared memory.

Gymnasium's `Text` has a fixed alphabet, and its shared memory is read only once, before any reset.
"""

import multiprocessing
import string
from collections.abc import Sequence
from ctypes import c_char
from typing import Any

from gymnasium.spaces import Space
from gymnasium.vector import utils

from shipgym.errors import EnvironmentFault

SHARED_BYTES = 2**21
SAMPLE_LENGTH = 16
HEADER_BYTES = 4


class AnyText(Space[str]):
    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return "".join(self.np_random.choice([*string.ascii_lowercase], SAMPLE_LENGTH))

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)

    def __repr__(self) -> str:
        return "AnyText()"


class SharedTexts(Sequence[str]):
    """A live view, as Gymnasium's arrays are. The copy that it hands out is a tuple."""

    def __init__(self, space: AnyText, shared_memory: list[Any], n: int = 1) -> None:
        self._slots = shared_memory

    def __len__(self) -> int:
        return len(self._slots)

    def __getitem__(self, index: Any) -> Any:
        slot = self._slots[index]
        return slot[HEADER_BYTES : HEADER_BYTES + int.from_bytes(slot[:HEADER_BYTES])].decode()

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self)


utils.read_from_shared_memory.register(AnyText, SharedTexts)  # type: ignore[arg-type]


@utils.create_shared_memory.register(AnyText)
def _create(space: AnyText, n: int = 1, ctx: Any = multiprocessing) -> list[Any]:
    return [ctx.RawArray(c_char, HEADER_BYTES + SHARED_BYTES) for _ in range(n)]


@utils.write_to_shared_memory.register(AnyText)
def _write(space: AnyText, index: int, value: str, shared_memory: list[Any]) -> None:
    if len(text := value.encode(errors="replace")) > SHARED_BYTES:
        raise EnvironmentFault(f"An observation is over {SHARED_BYTES} bytes: pass shared_memory=False.")
    shared_memory[index][: HEADER_BYTES + len(text)] = len(text).to_bytes(HEADER_BYTES) + text
