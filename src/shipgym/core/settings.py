"""Settings that hold for a whole server, as opposed to one episode's options."""

import os
from typing import Any, Self

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from shipgym.errors import UsageError, explain

PREFIX = "SHIPGYM_"


class Settings(BaseSettings):
    """Each field of a subclass is a command-line flag and a `SHIPGYM_*` environment variable."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    @classmethod
    def checked(cls, **given: Any) -> Self:
        """A setting that is None or left out is read from its variable."""
        try:
            return cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            raise UsageError(f"Invalid setting. {explain(error)}.") from None

    @classmethod
    def for_own_code(cls) -> Self:
        """The settings for a server that only our own baselines will play."""
        return cls()

    def prepare(self) -> None:
        """Load and check what the settings name, so that a mistake shows before anything is served."""

    def release(self) -> None:
        """Stop any worker processes. They start again when they are needed."""

    def export(self) -> None:
        """Make these the defaults of this process, and of those that it starts."""
        os.environ.update(self.as_variables())

    def as_variables(self) -> dict[str, str]:
        """The environment variables that give another process these settings."""
        chosen = self.model_dump(mode="json", exclude_none=True)
        return {PREFIX + name.upper(): str(value) for name, value in chosen.items()}
