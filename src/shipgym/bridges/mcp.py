"""One task's verbs as MCP tools, over standard input and output."""

from shipgym.extras import require_extra

require_extra("mcp", "mcp", "The MCP bridge")

import asyncio
import signal
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.types import TextContent, Tool

from shipgym.core.sessions import Session
from shipgym.core.tool_session import ToolSession
from shipgym.core.tools import Schema
from shipgym.errors import EnvironmentFault, UsageError
from shipgym.rollouts.episode import Agent, Job, play
from shipgym.rollouts.log import EpisodeRecord

START = Tool(
    name="start_episode",
    description="Begin the next episode, and read its briefing. During one, it gives that briefing again.",
    inputSchema={"type": "object", "properties": {}},
)
INSTRUCTIONS = f"Call {START.name}, then act with the other tools, one at a time, until the episode is over."

Move = Callable[[ToolSession], Awaitable[object]]


class _Guest(Agent):
    """Turns `play` inside out: it hands over the episode at each turn, and waits for a move."""

    def __init__(self) -> None:
        super().__init__()
        self.turns: asyncio.Queue[ToolSession | EpisodeRecord] = asyncio.Queue()
        self.moves: asyncio.Queue[Move] = asyncio.Queue()

    async def take_turn(self, episode: ToolSession) -> None:
        self.turns.put_nowait(episode)
        await (await self.moves.get())(episode)


class Table:
    """Deals the jobs in turn. No tool names a seed or leaves an episode, so none can be tried twice."""

    def __init__(self, session: Session, jobs: Iterable[Job], keep: Callable[[EpisodeRecord], None]) -> None:
        self._session, self._jobs, self._keep = session, iter(jobs), keep
        self._guest, self._one_at_a_time = _Guest(), asyncio.Lock()
        self._episode: ToolSession | None = None

    async def call(self, name: str, arguments: Any) -> str:
        async with self._one_at_a_time:
            if name == START.name:
                return await self._start()
            if not (episode := self._episode):
                raise UsageError(f"No episode is in play: call {START.name}.")
            await self._move(lambda episode: episode.call_async(name, arguments))
            return str(episode.result.text)

    async def leave(self) -> None:
        """Forfeits an episode in play, or walking away from a bad one would pay."""
        async with self._one_at_a_time:
            while self._episode:
                await self._move(lambda e: e.step_async(e.action_cls.unreadable("The agent has left.")))

    async def _start(self) -> str:
        if not self._episode:
            if not (job := next(self._jobs, None)):
                raise UsageError("Every episode has been played.")
            self._playing = asyncio.create_task(play(self._session, job, self._guest))
            self._playing.add_done_callback(lambda played: self._guest.turns.put_nowait(played.result()))
            await self._await_turn()
        assert self._episode
        return self._episode.briefing()

    async def _move(self, move: Move) -> None:
        self._guest.moves.put_nowait(move)
        await self._await_turn()

    async def _await_turn(self) -> None:
        turn = await self._guest.turns.get()
        self._episode = turn if isinstance(turn, ToolSession) else None
        if isinstance(turn, EpisodeRecord):
            self._keep(turn)
            if turn.error:
                raise EnvironmentFault(f"The episode failed, and has no score. {turn.error}")


async def serve(table: Table, name: str, verbs: list[Schema], stopped: Callable[[], None]) -> None:
    """Until the client hangs up. On a signal, it settles the episode and then calls `stopped`."""
    server: Server[Any, Any] = Server(name, instructions=INSTRUCTIONS)
    functions = [verb["function"] for verb in verbs]
    tools = [
        Tool(name=f["name"], description=f["description"], inputSchema=f["parameters"]) for f in functions
    ]

    @server.list_tools()
    async def list_tools() -> list[Tool]:
        return [START, *tools]

    # The rules judge a bad call, which costs its step. One that the client cancels is still played.
    @server.call_tool(validate_input=False)
    async def call_tool(name: str, arguments: dict[str, Any]) -> list[TextContent]:
        return [TextContent(type="text", text=await asyncio.shield(table.call(name, arguments)))]

    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(
            number, lambda: asyncio.ensure_future(table.leave()).add_done_callback(lambda _: stopped())
        )
    try:
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())
    finally:
        await table.leave()
