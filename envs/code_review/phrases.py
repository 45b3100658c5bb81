"""What users and authors say."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def phrases() -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.safe_load((files("code_review") / "phrases.yaml").read_bytes())
    return loaded
