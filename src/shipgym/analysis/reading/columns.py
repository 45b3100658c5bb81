"""Tells from their names which columns hold what."""

import re
from collections.abc import Collection, Iterable

from shipgym.analysis.reading.source import NoRewards, Source
from shipgym.analysis.reading.trainers import PREFIX, named
from shipgym.errors import UsageError

# From the least sure name of a reward to the surest.
GUESSES = (
    r"scores?|value",
    r"(?!.*(?<![a-z])(std|min|max|var)(?![a-z])).*(reward|return).*",
    r"r|((episode|total|mean|avg|average)_)?(reward|return)s?|ep_rew_mean",
)


def plain(name: str) -> str:
    """`Episode Reward `, `episodeReward` and `train/episode-reward` are all `episode_reward`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", re.sub(PREFIX, "", name))
    return re.sub(r"[\W_]+", "_", words).strip("_").casefold()


TOTALS = [plain(name) for name in named("total")]


def likeness(name: str, wanted: str | None) -> int:
    """How surely this is the reward column: 0 means not at all."""
    if wanted is not None:
        return (plain(name) == plain(wanted)) + (name == wanted)
    bare, patterns = plain(name), enumerate((*GUESSES, *reversed(TOTALS)), 1)
    return max((rank for rank, pattern in patterns if re.fullmatch(pattern, bare)), default=0)


def reward_column(names: Collection[str], source: Source) -> str:
    best = max((likeness(name, source.column) for name in names), default=0)
    if not best:
        lacks = f"no column {source.column!r}" if source.column else "no reward column"
        found = ", ".join(name[:40] for name in list(names)[:20] if name)
        hint = f" Choose with --column from: {found}." if found else ""
        raise NoRewards(f"{source.path} has {lacks}.{hint}")
    candidates = [name for name in names if likeness(name, source.column) == best]
    if len(candidates) > 1:
        fix = "Rename one." if len(set(candidates)) == 1 else "Choose one with --column."
        raise UsageError(f"{source.path} has several reward columns: {', '.join(candidates)}. {fix}")
    return candidates[0]


def find_column(names: Iterable[str], *wanted: str) -> str | None:
    """The column with the first of the wanted names that is there."""
    by_plain_name = {plain(name): name for name in names}
    return next((by_plain_name[name] for name in map(plain, wanted) if name in by_plain_name), None)
