"""The generator's vocabulary."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def words() -> dict[str, Any]:
    vocabulary: dict[str, Any] = yaml.safe_load((files(__package__) / "words.yaml").read_bytes())
    return vocabulary
