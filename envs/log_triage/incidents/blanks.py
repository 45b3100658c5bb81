"""Fills the blanks of a log line, so that a service never contradicts what it has said."""

from random import Random

from log_triage.incidents.data import words
from log_triage.incidents.graph import Service
from log_triage.incidents.world import World

NUMBERS = {"n": range(2, 10), "big": range(200, 991), "pct": range(91, 100)}


class Blanks(dict[str, str]):
    """For `format_map`. It draws only the blanks that the template has."""

    def __init__(self, world: World, service: Service, **known: str) -> None:
        super().__init__(known)
        self._world, self._service = world, service

    def __missing__(self, blank: str) -> str:
        world, facts = self._world, words()["facts"]
        if like := facts["steady"].get(blank):
            return self._as_first_said(blank, _draw(like, world.rng))
        if like := facts["rising"].get(blank):
            at_the_page = int(_draw(like, world.rng)) - world.minute
            return str(int(self._as_first_said(blank, str(at_the_page))) + world.minute)
        return _draw(blank, world.rng)

    def _as_first_said(self, fact: str, drawn: str) -> str:
        return self._world.facts.setdefault((self._service, fact), drawn)


def _draw(blank: str, rng: Random) -> str:
    if blank == "table":
        return str(rng.choice(words()["tables"]))
    if blank == "hex":
        return f"{rng.getrandbits(16):04x}"
    if blank == "v":
        return f"v{rng.randint(1, 9)}.{rng.randint(0, 40)}"
    return str(rng.choice(NUMBERS[blank]))
