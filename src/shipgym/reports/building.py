"""Puts a report together."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from shipgym.core.html import render
from shipgym.core.registry import AnyEnvironment
from shipgym.reports import choosing, reels
from shipgym.reports.plays import Play, settle_levels
from shipgym.reports.slices import Slice, gaps_of, slices_of
from shipgym.terminal import progress
from shipgym.viewer.document import document

MOST_GAPS = 20


@dataclass(frozen=True)
class Report:
    html: str
    slices: list[Slice]
    included: int
    warnings: list[str]


def build(
    plays: Sequence[Play], environments: Mapping[str, AnyEnvironment], most: int, seeds: Collection[int] = ()
) -> Report:
    settle_levels(plays, environments)
    warnings = _recover_endings(plays, environments)
    slices, gaps = slices_of(plays), gaps_of(plays)
    chosen = choosing.choose(plays, slices, gaps, most, seeds)
    played, oracles = [], dict[object, tuple[int, str]]()
    with progress("Drawing episodes", len(chosen)) as advance:
        for play in chosen:
            environment = environments[play.record.env]
            played.append(reels.as_played(environment, play.record))
            if play.problem not in oracles:
                oracles[play.problem] = len(oracles), reels.as_the_oracle_plays(environment, play.record)
            advance()
    body = render(
        __package__,
        "report.html",
        logs=list(dict.fromkeys(play.log.name for play in plays)),
        plays=plays,
        players=list(dict.fromkeys(play.player for play in plays)),
        slices=slices,
        shared=len(gaps),
        gaps=[gap for gap in gaps[:MOST_GAPS] if gap.size],
        numbers={play: number for number, play in enumerate(chosen)},
        how=choosing.HOW,
        warnings=warnings,
        played=played,
        oracles=oracles,
    )
    scripts = ["shipgym.viewer/boards.js", f"{__package__}/report.js"]
    html = document("Shipgym report", body, scripts, [f"{__package__}/report.css"])
    return Report(html, slices, len(chosen), warnings)


def _recover_endings(plays: Sequence[Play], environments: Mapping[str, AnyEnvironment]) -> list[str]:
    if lacking := [play for play in plays if play.lacks_ending]:
        with progress("Replaying episodes that were logged without a debrief", len(lacking)) as advance:
            for play in lacking:
                play.recover_ending(environments[play.record.env])
                advance()
    if not (left := [play for play in lacking if play.lacks_ending]):
        return []
    return [
        f"{len(left)} episodes have no debrief in the log, and do not repeat here. They count in the scores, "
        f"but not in where the score went, or under tags that the log lacks. "
        f"`shipgym replay {left[0].log.name}` says why."
    ]
