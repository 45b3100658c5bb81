"""Support field filters in the ticket search box

Queries such as `login state:open -tag:spam votes:2..5` now narrow the list instead of being searched for
as plain text.
"""

from dataclasses import dataclass

Record = dict[str, str | int]


@dataclass(frozen=True)
class Term:
    """One condition of a query."""

    column: str
    needle: str
    negated: bool


def parse_query(query: str) -> list[Term]:
    """Lower-case the query and turn each whitespace-separated word into a term, in order.

    One leading "-" negates a word, and a lone "-" is ignored. The first ":" separates column from needle;
    without one the column is "title". Raise ValueError if either side of that colon is empty.
    """
    terms = []
    for word in query.lower().split():
        if word == "-":
            continue
        negated = word[0] == "-"
        body = word[1:] if negated else word
        column, needle = body.split(":", 1) if ":" in body else ("title", body)
        if not column or not needle:
            raise ValueError(f"incomplete filter: {word!r}")
        terms.append(Term(column, needle, negated))
    return terms


def number_matches(actual: int, needle: str) -> bool:
    """Test a number against "n", ">n", "<n", "a..b" (inclusive) or "~n" (at most 2 away from n).

    A needle of any other form matches nothing.
    """
    try:
        if ".." in needle:
            low, high = needle.split("..")
            return int(low) <= actual <= int(high)
        if needle.startswith(">"):
            return actual > int(needle[1:])
        if needle.startswith("<"):
            return actual < int(needle[1:])
        if needle.startswith("~"):
            return abs(actual - int(needle[1:])) <= 2
        return actual == int(needle)
    except ValueError:
        return False


def _applies(record: Record, term: Term) -> bool:
    """Test a term, leaving negation aside. A column that the record lacks never matches.

    Numbers use `number_matches`. Text ignores case: a title must contain the needle, other text equal it.
    """
    if term.column not in record:
        return False
    cell = record[term.column]
    if isinstance(cell, int):
        return number_matches(cell, term.needle)
    return term.needle in cell.lower() if term.column == "title" else term.needle == cell.lower()


def search(records: list[Record], query: str, limit: int = 3) -> list[int]:
    """Return the zero-based positions of the first `limit` (3 by default) records that fit the query.

    A record fits if every plain term applies and no negated one does, so an empty query fits all.
    """
    terms = parse_query(query)
    positions = [
        position
        for position, record in enumerate(records)
        if all(_applies(record, term) != term.negated for term in terms)
    ]
    return positions[:limit]
