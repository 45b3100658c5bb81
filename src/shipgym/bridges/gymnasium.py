"""Importing this registers each task with Gymnasium, as `shipgym/ENV-TASK-vMAJOR`."""

from shipgym.extras import require_extra

require_extra("gymnasium", "gymnasium", "The Gymnasium bridge")

from typing import Any

import gymnasium

from shipgym.bridges.text_space import AnyText
from shipgym.core.listing import tasks
from shipgym.core.seeding import MAX_SEED
from shipgym.core.settings import Settings
from shipgym.core.tool_session import ToolSession
from shipgym.errors import UsageError


class ShipgymEnv(gymnasium.Env[str, str]):
    """An observation is what a model reads, and an action is what it replies.

    `options` are the defaults of each reset. An outage raises `EnvironmentFault`, and is never a reward.
    """

    def __init__(
        self,
        env_name: str,
        url: str | None = None,
        settings: Settings | None = None,
        render_mode: None = None,
        **options: Any,
    ) -> None:
        self.observation_space, self.action_space = AnyText(), AnyText()
        if {"seed", "index"} & options.keys():
            raise UsageError(
                "One problem is chosen by reset(seed=...) or reset(options={'index': ...}), not by make."
            )
        self.episode = ToolSession(env_name, url, settings, **options)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        """`seed` is the problem's, as in `shipgym run`. Later resets without one follow from it."""
        super().reset(seed=seed)
        problem = dict(options or {})
        if problem.get("index") is None:
            problem.setdefault("seed", int(self.np_random.integers(MAX_SEED)) if seed is None else seed)
        self.episode.reset(**problem)
        return self.episode.briefing("json"), {}

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        text, seen = self.episode.reply(action), self.episode.result
        told = {"error", "reward_parts", *(("score", "tags", "debrief") if seen.done else ())}
        info = seen.model_dump(include=told, exclude_none=True)
        # A task of one decision ends there whatever the reply, and Gymnasium calls no first step truncated.
        truncated = seen.truncated and len(self.episode.actions) > 1
        return text, seen.reward, seen.done and not truncated, truncated, info

    def close(self) -> None:
        self.episode.close()


for task in tasks():
    gymnasium.register(
        f"shipgym/{task.env}-{task.task_name}-v{task.version.partition('.')[0]}",
        f"{__name__}:{ShipgymEnv.__name__}",
        kwargs={"env_name": task.env, "task_name": task.task_name},
    )
