"""Tells from their names which columns hold what."""

import re
from collections.abc import Iterable, Sequence

from shipgym.analysis.reading.source import NoRewards, Source
from shipgym.errors import UsageError

REWARD = re.compile(r"r|((episode|total|mean|avg|average)_)?(reward|return)s?|(rollout_)?ep_rew_mean")
ABOUT_REWARD = re.compile(r"(?!.*(?<![a-z])(std|min|max|var)(?![a-z])).*(reward|return).*")
LAST_RESORT = re.compile(r"scores?|value")
STEP = (
    "episode", "episodes", "ep", "step", "global_step", "timestep", "timesteps", "total_timesteps",
    "time_total_timesteps", "iteration", "epoch",
)  # fmt: skip


def plain(name: str) -> str:
    """`Episode Reward `, `episodeReward` and `episode-reward` are all `episode_reward`."""
    return re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).strip("_").casefold()


def likeness(name: str, wanted: str | None) -> int:
    """How surely this is the reward column: 0 means not at all."""
    if wanted is not None:
        return (plain(name) == plain(wanted)) + (name == wanted)
    patterns = ((3, REWARD), (2, ABOUT_REWARD), (1, LAST_RESORT))
    return next((rank for rank, pattern in patterns if pattern.fullmatch(plain(name))), 0)


def reward_column(names: Sequence[str], source: Source) -> str:
    best = max((likeness(name, source.column) for name in names), default=0)
    if not best:
        lacks = f"no column {source.column!r}" if source.column else "no reward column"
        found = ", ".join(name[:40] for name in names[:20] if name)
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
    return next((by_plain_name[name] for name in wanted if name in by_plain_name), None)
