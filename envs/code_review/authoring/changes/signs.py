"""What gives a mistake away to a reviewer who does not understand the code."""

import re
import subprocess
from collections import Counter
from functools import lru_cache

from ruff import find_ruff_bin

from code_review.changes.index import Edit, Material
from code_review.repositories.diffs import differences

# Names that are unused or undefined, and expressions that are repeated or do nothing.
RULES = "F,ARG,B007,B018,B033,PLW0127,PLR0124,PLR0133,SIM114,RUF034"
TOKENS_AROUND = 2
_TOKEN = re.compile(rb"\w+|[^\w\s]")


def is_linted(material: Material, edit: Edit) -> bool:
    true, spoilt = material.tree("after")[edit.path], material.edited("after", [edit])[edit.path]
    return bool(_complaints(spoilt) - _complaints(true) or _lone_names(spoilt) - _lone_names(true))


@lru_cache(maxsize=16)
def _complaints(content: bytes) -> Counter[bytes]:
    command = [find_ruff_bin(), "check", "--isolated", "--ignore-noqa", "--output-format=concise"]
    said = subprocess.run([*command, f"--select={RULES}", "-"], input=content, capture_output=True).stdout
    return Counter(re.findall(rb"^\S+:\d+:\d+: (\S+)", said, re.MULTILINE))


def _lone_names(content: bytes) -> set[bytes]:
    """The private ones that stand only once, and so are never set or never used."""
    return {name for name, count in Counter(re.findall(rb"\b_[A-Za-z]\w+", content)).items() if count == 1}


def has_original_in_diff(material: Material, edit: Edit) -> bool:
    """Whether the diff shows the right code being removed."""
    before, true = material.tree("before").get(edit.path, b""), material.tree("after")[edit.path]
    lines, hunks = before.splitlines(), differences(before, material.edited("after", [edit])[edit.path])
    removed = b"\n".join(line for _, start, end, *_ in hunks for line in lines[start:end])
    ahead = _TOKEN.findall(true[: edit.start].rpartition(b"\n")[2])[-TOKENS_AROUND:]
    behind = _TOKEN.findall(true[max(edit.end - 1, 0) :].partition(b"\n")[0][1:])[:TOKENS_AROUND]
    right = b"".join([*ahead, *_TOKEN.findall(true[edit.start : edit.end]), *behind])
    return bool(right) and right in b"".join(_TOKEN.findall(removed))
