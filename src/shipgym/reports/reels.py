"""An episode's steps as HTML, drawn while it is played again, and the same for the oracle."""

import zlib
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from shipgym.core.html import render
from shipgym.core.registry import AnyEnvironment, load_spec
from shipgym.core.scene import Scene
from shipgym.core.seeding import Draw
from shipgym.core.tools import opening
from shipgym.errors import ShipgymError
from shipgym.rollouts.chat import as_written, encodable
from shipgym.rollouts.log import EpisodeRecord
from shipgym.rollouts.replay import first_difference
from shipgym.viewer import episode


@dataclass
class _Camera:
    environment: AnyEnvironment
    actions: Sequence[dict[str, Any]]
    observations: list[Any] = field(default_factory=list)
    boards: list[str | None] = field(default_factory=list)

    def scene(self, steps: int) -> Scene:
        return Scene(self.observations[: steps + 1], self.actions[:steps], brief=True)

    def __call__(self, seen: Any) -> None:
        self.observations.append(seen)
        self.boards.append(episode.board(self.environment, self.scene(len(self.boards))))


def as_played(environment: AnyEnvironment, record: EpisodeRecord) -> tuple[str, str | None]:
    """Also why it does not repeat, if so. From that step on, there is only what the log holds."""
    camera = _Camera(environment, record.actions)
    cause = first_difference(environment, _in_full_view(record), camera)
    if record.sampling and camera.observations:
        first = camera.observations[0]
        text = opening(environment.task.action_at(first.level), first.text, record.sampling.mode)
        camera.observations[0] = first.model_copy(update={"text": text})
    # A function may give some actions bare, and then its replies cannot be matched to steps.
    replies = record.replies or []
    replies = replies if record.sampling or len(replies) == len(record.actions) else []
    notices = [
        cause and f"It does not repeat here, so this may not be the problem that it played: {cause}",
        record.error and f"It failed: {record.error}",
    ]
    return _reel(camera, [as_written(reply) for reply in replies], notices), cause


def as_the_oracle_plays(environment: AnyEnvironment, record: EpisodeRecord) -> str:
    actions: list[dict[str, Any]] = []
    camera, options = _Camera(environment, actions), record.options
    try:
        if record.format > 1 and record.data != environment.task_named(record.task_name).data(
            environment.settings
        ):
            return _reel(camera, [], ["It needs the data that the episode was played on."])
        draw = Draw(record.task_name, record.seed, options.get("split", "train"))
        act = load_spec(record.env).policy("oracle", draw, environment.settings, options)
        camera(seen := environment.reset(**_in_full_view(record).reset_options))
        while not seen.done:
            action: Any = act(seen)
            actions.append(
                action if isinstance(action, dict) else action.model_dump(mode="json", exclude_defaults=True)
            )
            camera(seen := environment.step(actions[-1]))
    except ShipgymError as error:
        return _reel(camera, [], [f"The oracle cannot play this here. {error}"])
    return _reel(camera, [], [])


def _in_full_view(record: EpisodeRecord) -> EpisodeRecord:
    return record.model_copy(update={"options": record.options | {"view": "full"}})


def _reel(camera: _Camera, replies: Sequence[dict[str, Any]], notices: Sequence[str | None]) -> str:
    """Compressed, since each board is much like the last."""
    frames = []
    for number, action in enumerate([None, *camera.actions]):
        seen = camera.observations[number] if number < len(camera.observations) else None
        reply = replies[number - 1] if 0 < number <= len(replies) else None
        frames.append(
            {
                "verb": episode.verb_of(action) if action else "briefing",
                "seen": seen,
                "status": episode.status(camera.scene(number)) if seen else "",
                "step": episode.step(number, action, seen, reply),
                "board": seen and camera.boards[number],
            }
        )
    debrief = episode.debrief(camera.observations[-1]) if camera.observations else ""
    drawn = render(__package__, "reel.html", frames=frames, debrief=debrief, notices=filter(None, notices))
    return b64encode(zlib.compress(encodable(drawn).encode())).decode()
