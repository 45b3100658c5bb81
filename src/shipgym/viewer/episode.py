"""An episode's board, steps, totals and debrief."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from shipgym.core.html import render
from shipgym.core.registry import AnyEnvironment
from shipgym.core.scene import Scene
from shipgym.core.wire import UNREADABLE

NO_ACTION = "no action"


def board(environment: AnyEnvironment, scene: Scene) -> str | None:
    """Of the world as it now stands, so it has to be drawn before the next step."""
    drawn = environment.board(scene)
    return Markup(drawn) if drawn else None


def step(
    number: int, action: Mapping[str, Any] | None, seen: Any, reply: Mapping[str, Any] | None = None
) -> str:
    """`reply` is a model's message, in a chat template's form. `seen` is None if it is not known."""
    verb = verb_of(action) if action else ""
    given = action if action and verb != NO_ACTION else {}
    arguments = {
        key: _as_text(value) for key, value in given.items() if key not in ("action_type", "metadata")
    }
    calls = [call["function"] for call in (reply or {}).get("tool_calls", ())]
    return render(
        __package__,
        "step.html",
        number=number,
        verb=verb,
        arguments=arguments,
        seen=seen,
        reply=reply,
        calls=[f"{call['name']}({_as_text(call['arguments'])})" for call in calls],
    )


def verb_of(action: Mapping[str, Any]) -> str:
    """A reply that could not be read is sent under a verb that nobody chose."""
    is_unreadable = isinstance(metadata := action.get("metadata"), Mapping) and UNREADABLE in metadata
    return NO_ACTION if is_unreadable else str(action.get("action_type"))


def earned(scene: Scene) -> Counter[str]:
    totals: Counter[str] = Counter()
    for seen in scene.observations:
        totals.update(seen.reward_parts)
    return totals


def status(scene: Scene) -> str:
    return render(__package__, "status.html", seen=scene.seen, steps=len(scene.actions), earned=earned(scene))


def debrief(seen: Any) -> str:
    return render(__package__, "debrief.html", seen=seen) if seen.done else ""


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
