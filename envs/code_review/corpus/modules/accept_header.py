"""Negotiate the export format from the Accept header

The export endpoint always answered with JSON. It now ranks the formats it can produce by the client's
stated preferences.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preference:
    """One media range from the header, with its quality."""

    family: str
    subtype: str
    quality: float


def _weight(parameters: list[str]) -> float:
    """Read the first "q=" parameter, ignoring spaces around it, clamped to 0..1 and rounded to 3 places.

    The weight is 1.0 without such a parameter, and 0.0 if its value is not a number.
    """
    for parameter in parameters:
        label, _, raw = parameter.strip().partition("=")
        if label != "q":
            continue
        try:
            return round(min(1.0, max(0.0, float(raw))), 3)
        except ValueError:
            return 0.0
    return 1.0


def parse_accept(header: str) -> list[Preference]:
    """Read comma-separated "family/subtype;param;..." entries, best quality first, ties in header order.

    The header is lower-cased and spaces around a media range are dropped. An entry is skipped unless its
    range has exactly two non-empty halves.
    """
    found = []
    for entry in header.lower().split(","):
        sections = entry.split(";")
        halves = sections[0].strip().split("/")
        if len(halves) != 2 or not all(halves):
            continue
        found.append(Preference(halves[0], halves[1], _weight(sections[1:])))
    return sorted(found, key=lambda wish: -wish.quality)


def quality_of(offer: str, header: str) -> float:
    """Return the quality that the header gives to a lower-case media type, or 0.0 if no range covers it.

    An exact range overrides "family/*", which overrides "*/*". A repeated range counts at its best quality.
    """
    family, subtype = offer.split("/")
    wishes = parse_accept(header)
    for wanted in ((family, subtype), (family, "*"), ("*", "*")):
        for wish in wishes:
            if (wish.family, wish.subtype) == wanted:
                return wish.quality
    return 0.0


def negotiate(offers: list[str], header: str | None = None) -> str | None:
    """Pick the offer of highest quality, the earliest on a tie, or None if none has a quality above 0.

    A missing (the default) or empty header means "*/*".
    """
    winner = None
    best = 0.0
    for offer in offers:
        quality = quality_of(offer, header or "*/*")
        if quality > best:
            winner, best = offer, quality
    return winner
