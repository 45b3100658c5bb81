"""What each trainer calls its numbers. To read another trainer's logs, add a row."""

# Spaces part the columns of a field; the earlier wins, also from row to row. `parts` are patterns.
# `dead` is the share of groups whose rewards are all equal, `live` the rest, and `spread` is 0 if all are.
TRAINERS = {
    "verl": {
        "total": "critic/rewards/mean",
        "step": "training/global_step",
        "spread": "critic/advantages/max",
    },
    "prime-rl": {"total": "reward/all/mean", "parts": "metrics/(.*reward.*) reward/([^/]+)/mean"},
    "RLlib": {
        "total": "env_runners/episode_return_mean env_runners/episode_reward_mean episode_reward_mean",
        "step": "training_iteration timesteps_total",
        "run": "trial_id",
    },
    "Tinker": {
        "total": "env/all/reward/total",
        "step": "progress/batch",
        "live": "env/all/by_group/frac_mixed",
    },
    "Stable-Baselines3": {"total": "rollout/ep_rew_mean", "step": "time/total_timesteps"},
    # Its total is plain `reward`.
    "TRL": {
        "parts": "rewards/(.+)/mean",
        "step": "global_step",
        "dead": "frac_reward_zero_std",
        "spread": "reward_std",
    },
}
# Weights & Biases and verl's file logger put these before a trainer's own names.
PREFIX = r"(?i)^(train/|data\.)"
# A chart exported from Weights & Biases has a column for each run and metric, and some that are no metric.
RUN_AND_METRIC, NO_METRIC = r"(.+) - (.+)", r"(?i).*(__MIN|__MAX| - _step)"


def named(field: str) -> list[str]:
    """Every trainer's columns for one field."""
    return [name for trainer in TRAINERS.values() for name in trainer.get(field, "").split()]
