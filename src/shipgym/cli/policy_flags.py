"""The flags that choose a policy, and how a model is asked."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from shipgym.cli.flags import request_fields

if TYPE_CHECKING:
    from shipgym.rollouts.log import Sampling

PolicyName = Annotated[
    str, typer.Option(help="oracle, expert, random, a shortcut's name, openai:MODEL or MODULE:FUNCTION.")
]
FirstSeed = Annotated[int, typer.Option(min=0, help="The first seed; the others follow it.")]
Samples = Annotated[int, typer.Option(min=1, help="Plays of each seed.")]
Urls = Annotated[list[str] | None, typer.Option(help="A running server; repeat it for several.")]
Log = Annotated[Path | None, typer.Option(help="An episode log to append to, and resume from.")]
Options = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="A reset option, such as split=test.")
]
Concurrency = Annotated[int, typer.Option(min=1, help="Episodes in play at once.")]
BaseUrl = Annotated[str | None, typer.Option(envvar="OPENAI_BASE_URL", help="The model's endpoint.")]
Mode = Annotated[Literal["tools", "json"], typer.Option(help="How a model gives its actions.")]
Temperature = Annotated[float | None, typer.Option(min=0, help="The endpoint's own by default.")]
MaxTokens = Annotated[int | None, typer.Option(min=1, help="The longest reply.")]
History = Annotated[
    int | None, typer.Option(min=1, help="Turns that a model is reminded of; all by default.")
]
Request = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=VALUE", help="Any field of a model's requests, such as reasoning_effort=low."),
]
NoSystem = Annotated[
    bool, typer.Option("--no-system", help="Send the rules as the user, for a model with no system role.")
]


def sampling_of(ctx: typer.Context) -> "Sampling":
    from shipgym.rollouts.log import Sampling

    given = {name: value for name, value in ctx.params.items() if name in Sampling.model_fields}
    given |= {
        "no_system": given["no_system"] or None,
        "extra": request_fields(ctx.params["request"] or []) or None,
    }
    return Sampling(**given)
