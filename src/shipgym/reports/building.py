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
    _recover_endings(plays, environments)
    slices, gaps = slices_of(plays), gaps_of(plays)
    chosen = choosing.choose(plays, slices, gaps, most, seeds)
    played, oracles = [], dict[object, tuple[int, str]]()
    with progress("Drawing episodes", len(chosen)) as advance:
        for play in chosen:
            environment = environments[play.record.env]
            reel, play.difference = reels.as_played(environment, play.record)
            played.append(reel)
            if play.problem not in oracles:
                oracles[play.problem] = len(oracles), reels.as_the_oracle_plays(environment, play.record)
            advance()
    warnings = _warnings(plays)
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


def _recover_endings(plays: Sequence[Play], environments: Mapping[str, AnyEnvironment]) -> None:
    if lacking := [play for play in plays if play.lacks_ending]:
        with progress("Replaying episodes that were logged without a debrief", len(lacking)) as advance:
            for play in lacking:
                play.recover_ending(environments[play.record.env])
                advance()


def _warnings(plays: Sequence[Play]) -> list[str]:
    if not (strays := [play for play in plays if play.difference]):
        return []
    first = strays[0]
    warnings = [
        f"{len(strays)} of the episodes played again do not repeat here, though their scores count. "
        "If the run had --scenarios, --corpus or --repositories, give the same. "
        f"The first is {first.log}, line {first.line}: {first.difference}"
    ]
    if any(play.record.format == 1 for play in strays):
        warnings.append(
            "Format 1 does not name its data, so even an episode that repeats may be on another problem."
        )
    return warnings
