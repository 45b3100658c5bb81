"""The `/project/*` routes: whole episodes over plain HTTP, for clients that have no WebSocket."""

import secrets
from typing import Annotated, Any

from fastapi import APIRouter, Body, Cookie, HTTPException, Response
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from project_manager.environment import ProjectManagerEnvironment
from project_manager.episode_store import EpisodeStore, Stored
from project_manager.models import ProjectManagerAction, ProjectManagerObservation, ProjectManagerState
from project_manager.settings import ProjectManagerSettings
from project_manager.sprints.generator.levels import LEVELS
from shipgym.core.models import Seed
from shipgym.errors import explain
from shipgym.serving.settings import ServerSettings

COOKIE = "shipgym_project"
Caller = Annotated[str | None, Cookie(alias=COOKIE)]
TASK_COLUMNS = (
    "id",
    "difficulty",
    "description",
    "num_sprints",
    "total_days",
    "num_tasks",
    "num_instructions",
)


class ResetRequest(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, extra="allow")

    task_name: str | None = None
    seed: Seed | None = None
    episode_id: str | None = Field(default=None, max_length=255)


class StepRequest(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    action: dict[str, Any]
    episode_id: str | None = None


def project_routes(settings: ProjectManagerSettings, server: ServerSettings) -> APIRouter:
    router = APIRouter(prefix="/project", tags=["Project over HTTP"])
    episodes = EpisodeStore(server.max_sessions, server.idle_timeout)

    def stored_for(episode_id: str | None, cookie: str | None) -> Stored:
        if stored := episodes.find(episode_id, cookie):
            return stored
        raise HTTPException(
            404 if episode_id else 409, "No such episode, or it expired: POST /project/reset."
        )

    @router.post("/reset")
    async def reset(
        request: Annotated[ResetRequest, Body(default_factory=ResetRequest)],
        response: Response,
        cookie: Caller = None,
    ) -> ProjectManagerObservation:
        environment = ProjectManagerEnvironment(settings)
        episode_id = request.episode_id or secrets.token_hex(16)
        options = request.model_dump(include=set(environment.options_cls.model_fields))
        options["episode_id"] = episode_id
        first = await environment.reset_async(**options)
        stored = Stored(environment, first, named=bool(request.episode_id))
        response.set_cookie(COOKIE, episodes.add(stored, cookie), httponly=True)
        return first

    @router.post("/step")
    async def step(
        request: StepRequest, episode_id: str | None = None, cookie: Caller = None
    ) -> dict[str, Any]:
        stored = stored_for(request.episode_id or episode_id, cookie)
        async with stored.turn:
            stored.latest = latest = await _step(stored, request.action)
        info = {
            "current_sprint": latest.current_sprint,
            "tech_debt_count": len(latest.tech_debt),
            "instruction_following_score": latest.instruction_following_score,
        }
        return {"observation": latest, "reward": latest.reward, "done": latest.done, "info": info}

    @router.get("/state")
    async def state(episode_id: str | None = None, cookie: Caller = None) -> ProjectManagerState:
        return await _state(stored_for(episode_id, cookie))

    @router.get("/health")
    async def health(episode_id: str | None = None, cookie: Caller = None) -> dict[str, Any]:
        stored = episodes.find(episode_id, cookie)
        environment = stored.environment if stored else ProjectManagerEnvironment(settings)
        now = await _state(stored) if stored else environment.state
        shown = {"task_name", "current_day", "current_sprint", "done", "cumulative_reward"}
        return {
            "status": "ok",
            "env": environment.name,
            "round": 2,
            "episode": {"id": now.episode_id, **now.model_dump(include=shown)},
            "valid_scenarios": environment.task_names,
        }

    @router.get("/tasks")
    async def tasks() -> dict[str, Any]:
        built_in = [
            (
                name,
                level.difficulty,
                level.description,
                level.sprints,
                level.days,
                level.tasks,
                level.instructions,
            )
            for name, level in LEVELS.items()
        ]
        own = [
            (name, s.difficulty, s.description, p.sprints, p.total_days, len(p.tasks), len(p.instructions))
            for name, s in settings.loaded_scenarios.items()
            for p in [s.problem]
        ]
        by_name = {row[0]: row for row in built_in + own}
        return {"tasks": [dict(zip(TASK_COLUMNS, row, strict=True)) for row in by_name.values()]}

    return router


async def _state(stored: Stored) -> ProjectManagerState:
    async with stored.turn:
        return stored.environment.state


async def _step(stored: Stored, sent: dict[str, Any]) -> ProjectManagerObservation:
    latest = stored.latest
    if latest.done:
        return latest.model_copy(
            update={"reward": 0.0, "reward_parts": dict.fromkeys(latest.reward_parts, 0.0)}
        )
    known = {key: value for key, value in sent.items() if key in ProjectManagerAction.model_fields}
    try:
        action = ProjectManagerAction.model_validate(known)
    except ValidationError as error:
        return stored.environment.refuse(explain(error))
    return await stored.environment.step_async(action)
