"""Score the quarterly customer survey

The dashboard needs a net promoter score, an agreement index for the statement questions, and star ratings
that a single enthusiastic review cannot dominate. None stands for a skipped question.
"""

import math
from statistics import median


def net_promoter(answers: list[int | None]) -> int | None:
    """Return the percentage of promoters (9 or 10) minus that of detractors (0 to 6) among given answers.

    The result is rounded to a whole number, halves to even, and None if nobody answered.
    Raise ValueError for an answer outside 0 to 10 inclusive.
    """
    given = [answer for answer in answers if answer is not None]
    if not given:
        return None
    if min(given) < 0 or max(given) > 10:
        raise ValueError("answers run from 0 to 10")
    promoters = sum(answer >= 9 for answer in given)
    detractors = sum(answer <= 6 for answer in given)
    return round(100 * (promoters - detractors) / len(given))


def agreement_index(
    answers: list[int | None], flipped: tuple[int, ...] = (), points: int = 5
) -> float | None:
    """Map the mean answer from the scale 1 to `points` (at least 2, by default 5) onto 0 to 100.

    Questions whose number, counting from 1, is in `flipped` (none by default) are scored backwards.
    Round to one decimal. Return None if there is no answer or more than half of the questions were skipped.
    """
    scores = []
    for number, answer in enumerate(answers, 1):
        if answer is None:
            continue
        scores.append(points + 1 - answer if number in flipped else answer)
    if not scores or len(scores) * 2 < len(answers):
        return None
    average = sum(scores) / len(scores)
    return round((average - 1) / (points - 1) * 100, 1)


def star_rating(ratings: list[int], prior_votes: int = 2) -> float:
    """Average the ratings together with `prior_votes` (2 by default) imaginary ratings of 3.

    Round to the nearest half star, ties up. With nothing at all to average, return 0.0.
    """
    votes = len(ratings) + prior_votes
    if votes == 0:
        return 0.0
    average = (sum(ratings) + 3 * prior_votes) / votes
    return math.floor(average * 2 + 0.5) / 2


def outliers(ratings: dict[str, int], spread: float = 1.5) -> list[str]:
    """Name, alphabetically, the reviewers more than `spread` (1.5 by default) from the median either way.

    With fewer than 3 reviewers there are no outliers.
    """
    if len(ratings) < 3:
        return []
    middle = median(ratings.values())
    return sorted(reviewer for reviewer, stars in ratings.items() if abs(stars - middle) > spread)
