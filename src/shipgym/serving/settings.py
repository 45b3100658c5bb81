"""The settings and limits of a server, whatever it serves."""

import os

from pydantic import Field

from shipgym.core.settings import Settings
from shipgym.serving.lean import page_wanted

MAX_MESSAGE_BYTES = 1024 * 1024


class ServerSettings(Settings):
    max_sessions: int = Field(default=256, ge=1, description="Sessions that one worker holds at a time.")
    idle_timeout: float = Field(
        default=3600, gt=0, description="Seconds of silence after which a session is released."
    )
    web: bool = Field(default_factory=page_wanted, description="Serve the page at /web.")
    token: str | None = Field(default=None, repr=False, description="Needed for all but /health, if set.")
    allowed_origins: str = Field(
        default="", description="Other origins whose pages may call, with commas between."
    )

    @property
    def origins(self) -> set[str]:
        # On a Hugging Face Space, this is the name under which its own page is served.
        space = [f"https://{host}" for host in os.environ.get("SPACE_HOST", "").split(",") if host]
        return {origin.strip().rstrip("/") for origin in [*self.allowed_origins.split(","), *space]} - {""}
