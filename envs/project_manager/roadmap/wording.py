"""Puts a rule into words."""

from random import Random
from typing import Any

from project_manager.roadmap.demands import Ban, Deadline, Meaning
from shipgym.core.data import read_data
from shipgym.core.seeding import Split

TEST_WORDING_SHARE = 0.6


def wordings() -> dict[str, Any]:
    return read_data(__package__, "wordings.yaml")


def in_words(meaning: Meaning, split: Split, rng: Random) -> str:
    def said(part: str, kind: str, **slots: object) -> str:
        *usual, last = wordings()[part][kind]
        is_new = not usual or (split == "test" and rng.random() < TEST_WORDING_SHARE)
        return str(last if is_new else rng.choice(usual)).format(**slots)

    if isinstance(meaning, Ban):
        scope = said("what", **meaning.what._asdict()) + said("when", **meaning.when._asdict())
        body = said("who", scope=scope, **meaning.who._asdict()) + said("exempt", **meaning.exempt._asdict())
    elif isinstance(meaning, Deadline):
        body = said("deadline", **vars(meaning))
    else:
        what = meaning.what and said("what", **meaning.what._asdict())
        body = said("reference", meaning.kind, message=meaning.message, what=what)
    return f"{rng.choice(wordings()['openings'])} {body}".strip()
