"""Each environment as an Inspect task, `shipgym/ENV`.

Inspect imports this whenever it starts, so OpenEnv is imported only once a task is asked for.
"""

from shipgym.extras import require_extra

require_extra("inspect", "inspect_ai", "The Inspect bridge")

from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import entry_points
from statistics import fmean
from textwrap import indent
from typing import Any, Literal

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessageAssistant, ChatMessageTool, ChatMessageUser, get_model
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, mean, metric, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolInfo

import shipgym

ENDING = {"score", "cumulative_reward", "truncated", "tags", "debrief"}


def task_of(env: str) -> Callable[..., Task]:
    def evaluation(
        task_name: str | list[str] | None = None,
        level: int | None = None,
        episodes: int = 20,
        seed: int = 0,
        split: str = "test",
        url: str | None = None,
        mode: Literal["tools", "json"] = "tools",
        options: dict[str, Any] | None = None,
    ) -> Task:
        """`episodes` seeds of each named task, or of each default one. `options` go to each reset."""
        from shipgym.rollouts.sessions import served_listing

        if mode not in ("tools", "json"):
            raise shipgym.UsageError(f"mode is tools or json, not {mode!r}.")
        spec = shipgym.load_spec(env)
        listed = served_listing(spec, spec.environment.settings_cls.checked(), [url] if url else [])
        named = [task_name] if isinstance(task_name, str) else task_name
        names = named or [task.task_name for task in listed.tasks if task.default]
        versions = {name: listed.named(name).version for name in names}
        shared = {"split": split} | ({} if level is None else {"level": level}) | (options or {})
        samples = [
            Sample(
                f"{name}, seed {each}",
                id=f"{name}-{each}",
                metadata=shared | {"task_name": name, "seed": each},
            )
            for name in names
            for each in range(seed, seed + episodes)
        ]
        return Task(
            samples,
            solver=play(env, url, mode),
            scorer=episode_score(env, url),
            version=", ".join(sorted(set(versions.values()))),
            metadata={"versions": versions},
        )

    return evaluation


@solver
def play(env: str, url: str | None = None, mode: Literal["tools", "json"] = "tools") -> Solver:
    """An outage raises, so Inspect counts an error and no score."""

    from shipgym.rollouts.chat import encodable

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        async with _started(env, url, state) as episode:
            state.messages = [ChatMessageUser(content=episode.briefing(mode))]
            tools = [ToolInfo(**tool["function"]) for tool in episode.tools if mode == "tools"]
            while not episode.result.done:
                state.output = await get_model().generate(state.messages, tools)
                if state.output.stop_reason == "model_length":
                    await episode.finish_async()
                    break
                state.output = type(state.output).model_validate(encodable(state.output.model_dump()))
                state.messages.append(state.output.message)
                cut_off = state.output.stop_reason in ("max_tokens", "content_filter")
                answers = await _answer(episode, state.output.message, cut_off)
                # Inspect's limits end a solver at any point, and the scorer goes on from these.
                state.store.set("actions", [*episode.actions])
                transcript().info(episode.result.model_dump(include={"reward", "reward_parts", "error"}))
                state.messages.extend(answers)
            state.store.set("ending", episode.result.model_dump(include=ENDING))
        return state

    return solve


async def _answer(
    episode: "shipgym.ToolSession", message: ChatMessageAssistant, cut_off: bool
) -> list[ChatMessageTool | ChatMessageUser]:
    """Inspect's own tool runner is not used, since a bad call has to cost its step."""
    from shipgym.core.replies import read_action
    from shipgym.core.tools import ONE_AT_A_TIME

    if not (calls := message.tool_calls):
        action = read_action(episode.action_cls, message.text, cut_off)
        return [ChatMessageUser(content=await episode.step_async(action))]
    text = await episode.call_async(calls[0].function, calls[0].parse_error or calls[0].arguments)
    return [
        ChatMessageTool(content=ONE_AT_A_TIME if at else text, tool_call_id=call.id, function=call.function)
        for at, call in enumerate(calls)
    ]


@metric
def by_tag() -> Metric:
    def means(scores: list[SampleScore]) -> dict[str, float]:
        groups = defaultdict(list)
        for each in scores:
            for name, value in (each.score.metadata or {}).get("tags", {}).items():
                groups[f"{name}={value}"].append(each.score.as_float())
        return {tag: fmean(groups[tag]) for tag in sorted(groups)}

    return means


@scorer(metrics=[mean(), stderr(), by_tag()])
def episode_score(env: str, url: str | None = None) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        if not (ending := state.store.get("ending")):
            async with _started(env, url, state) as episode:
                for action in state.store.get("actions") or ():
                    await episode.step_async(action)
                ending = (await episode.finish_async()).model_dump(include=ENDING)
        explanation = ending["debrief"] and _as_markdown(**ending["debrief"])
        return Score(value=ending["score"], explanation=explanation, metadata=ending)

    return score


def _as_markdown(problem: str, solution: str, lost: dict[str, float]) -> str:
    """Indented, as code, or the viewer would draw a diff as a list."""
    losses = "\n".join(f"{cost:.2f} {reason}" for reason, cost in lost.items())
    parts = {"What happened": problem, "What would have worked": solution, "Where the score went": losses}
    return "\n\n".join(f"**{title}**\n\n{indent(text, '    ')}" for title, text in parts.items() if text)


@asynccontextmanager
async def _started(env: str, url: str | None, state: TaskState) -> AsyncIterator["shipgym.ToolSession"]:
    episode = shipgym.ToolSession(env, url)
    try:
        await episode.reset_async(**state.metadata)
        yield episode
    finally:
        await episode.close_async()


TASKS = {name: task(name=name)(task_of(name)) for name in entry_points(group="shipgym.environments").names}
