"""The settings and limits of a server, whatever it serves."""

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
