"""The settings and limits of a server, whatever it serves."""

import os
from typing import Any

from pydantic import Field

from shipgym.core.settings import Settings
from shipgym.errors import UsageError
from shipgym.serving.credentials import BLANK_TOKEN, TOKEN_VARIABLE
from shipgym.serving.lean import page_wanted

MAX_MESSAGE_BYTES = 1024 * 1024


class ServerSettings(Settings):
    max_sessions: int = Field(default=256, ge=1, description="Sessions that one worker holds at a time.")
    idle_timeout: float = Field(
        default=3600, gt=0, description="Seconds of silence after which a session is released."
    )
    web: bool = Field(default_factory=page_wanted, description="Serve the page at /web.")
    # An empty variable counts as unset for every other setting, so this one is read again.
    token: str | None = Field(
        default_factory=lambda: os.environ.get(TOKEN_VARIABLE),
        repr=False,
        description="Needed for all but /health, if set.",
    )
    allowed_origins: str = Field(
        default="", description="Other origins whose pages may call, with commas between."
    )

    def __init__(self, **given: Any) -> None:
        super().__init__(**given)
        # Not a validator, whose error would be many lines long.
        if self.token is not None and not self.token.strip():
            raise UsageError(BLANK_TOKEN)

    @property
    def origins(self) -> set[str]:
        # On a Hugging Face Space, this is the name under which its own page is served.
        space = [f"https://{host}" for host in os.environ.get("SPACE_HOST", "").split(",") if host]
        return {origin.strip().rstrip("/") for origin in [*self.allowed_origins.split(","), *space]} - {""}
