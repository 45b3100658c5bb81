"""The starter's baselines."""

import re
from collections.abc import Generator, Iterable
from functools import cache, partial
from random import Random
from typing import Any

from log_triage.incidents.data import faults
from log_triage.incidents.starter.actions import CURES
from log_triage.incidents.starter.generator import LEVELS, generate, wordings
from log_triage.models import LogTriageObservation as Seen
from shipgym.core.actions import PlainAction
from shipgym.core.guessing import GUESSES, MEMORISED_PROBLEMS, Memoriser, guess
from shipgym.core.policies import Baselines, Policy, scripted
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings

Script = Generator[PlainAction, Seen, None]


def _act(level: int | None, action_type: str, value: str) -> PlainAction:
    return LEVELS[level or 0].action_cls.model_validate({"action_type": action_type, "value": value})


def _answer(level: int | None, service: str, remedy: str) -> Script:
    yield _act(level, "identify_root_cause", service)
    yield _act(level, "remediate", f"{remedy}:{service}")


def oracle(draw: Draw, settings: Settings) -> Policy:
    """It reads the faulty service's log where it can, so that its transcripts show the evidence."""
    drill = generate(draw)
    assert drill.cause
    name = drill.cause.service.name
    looks = [_act(draw.level, "request_more_logs", name)] if drill.rung.planned_work else []
    answers = _answer(draw.level, name, drill.cause.fault.cures[0])
    return lambda seen: looks.pop() if looks else next(answers)


def expert(seen: Seen, rng: Random) -> Script:
    """It knows every wording, as one who speaks the language does."""
    unwell = {line.service for line in seen.logs if _is_one_of(line.message, _said("unwell"))}
    suspects = [s.name for s in seen.services if s.name in unwell and unwell.isdisjoint(s.calls)]
    for name in suspects:
        if len(suspects) > 1:
            seen = yield _act(seen.level, "request_more_logs", name)
        if not _is_one_of(seen.text, _said("planned")):
            signs = [(kind, lines) for split in wordings().values() for kind, lines in split["signs"].items()]
            kind = next((kind for kind, lines in signs if _is_one_of(seen.text, lines)), None)
            yield from _answer(seen.level, name, next((f.cures[0] for f in faults() if f.name == kind), ""))


def _said(kind: str) -> list[Any]:
    return [phrase for split in wordings().values() for phrase in split[kind]]


def _is_one_of(text: str, phrases: Iterable[str]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text) for phrase in phrases)


def random(seen: Seen, rng: Random) -> Script:
    names, level = [line.service for line in seen.logs], LEVELS[seen.level or 0]
    for name in rng.sample(names, rng.randint(0, level.max_steps - 1 - level.remedy)):
        yield _act(seen.level, "request_more_logs", name)
    yield from _answer(seen.level, rng.choice(names), rng.choice(CURES))


def _guessing(how: str, seen: Seen, rng: Random) -> Script:
    names, lines = [line.service for line in seen.logs], [line.message for line in seen.logs]
    best = guess(how, names, lines, seen.text, partial(_memoriser, seen.level))
    yield from _answer(seen.level, names[best], CURES[0])


@cache
def _memoriser(level: int) -> Memoriser:
    drills = (generate(Draw("starter", seed, "train", level)) for seed in range(MEMORISED_PROBLEMS))
    return Memoriser(
        (list(drill.statuses.values()), list(drill.statuses).index(drill.cause.service.name))
        for drill in drills
        if drill.cause
    )


SHORTCUTS = {how: scripted(partial(_guessing, how)) for how in GUESSES}
BASELINES = Baselines(oracle, scripted(expert), scripted(random), SHORTCUTS)
