"""Parse the settings on first use instead of at start-up.

Any number of threads may read at once. Each expensive step happens only once, and no reader sees its result
half built.
"""

import threading


class Settings:
    """Settings from text such as "a=1,b=2"."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lock = threading.RLock()
        self._table: dict[str, int] = {}
        self._parsed = False
        self._ranking: list[str] | None = None
        self._builds = 0

    def lookup(self, option: str) -> int:
        """Return the option's value, or 0 if it is not set. The first use parses the text."""
        return self._options().get(option, 0)

    def largest(self) -> str:
        """Return the option with the highest value, the earliest in a tie. The first use ranks them all."""
        if self._ranking is None:
            with self._lock:
                if self._ranking is None:
                    self._builds += 1
                    options = self._options()
                    ranking = list(options)
                    ranking.sort(key=lambda option: -options[option])
                    self._ranking = ranking
        return self._ranking[0]

    def build_count(self) -> int:
        """Return how many times the text was parsed, plus how many times the options were ranked."""
        with self._lock:
            return self._builds

    def _options(self) -> dict[str, int]:
        """Return the parsed options."""
        if not self._parsed:
            with self._lock:
                if not self._parsed:
                    self._builds += 1
                    for entry in self._text.split(","):
                        option, _, digits = entry.partition("=")
                        self._table[option] = int(digits)
                    self._parsed = True
        return self._table
