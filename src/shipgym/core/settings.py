"""Settings that hold for a whole server, as opposed to one episode's options."""

import os
from typing import Self

from pydantic_settings import BaseSettings, SettingsConfigDict

PREFIX = "SHIPGYM_"


class Settings(BaseSettings):
    """Each field of a subclass is a command-line flag and a `SHIPGYM_*` environment variable."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    @classmethod
    def for_own_code(cls) -> Self:
        """The settings for a server that only our own baselines will play."""
        return cls()

    def prepare(self) -> None:
        """Load and check what the settings name, so that a mistake shows before anything is served."""

    def release(self) -> None:
        """Stop any worker processes. They start again when they are needed."""

    def export(self) -> None:
        """Make these the settings that policies and worker processes read."""
        os.environ.update(self.as_variables())

    def as_variables(self) -> dict[str, str]:
        """The environment variables that give another process these settings."""
        chosen = self.model_dump(mode="json", exclude_none=True)
        return {PREFIX + name.upper(): str(value) for name, value in chosen.items()}
