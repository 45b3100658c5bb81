from random import Random

ALIASES = {
    "net_promoter": ["nps", "promoter_score"],
    "agreement_index": ["likert_score", "satisfaction_index"],
    "star_rating": ["displayed_stars", "damped_rating"],
    "outliers": ["dissenters", "unusual_reviewers"],
    "flipped": ["reverse_keyed", "inverted"],
    "prior_votes": ["damping", "phantom_votes"],
    "given": ["replies", "responses"],
    "middle": ["midpoint", "consensus"],
}


def generate(rng: Random) -> str:
    kind = rng.randrange(4)
    size = rng.choice([0, 1, 2, 2, 3, 3, 4, 4, 6, 7])
    if kind == 0:
        answers = rng.choices([None, 0, 3, 6, 7, 8, 9, 9, 10, 10], k=size)
        if rng.random() < 0.18:
            answers.append(rng.choice([-1, 11]))
        elif rng.random() < 0.12:
            answers = [None] * size
        return f"net_promoter({answers!r})"
    if kind == 1:
        points = rng.choice([5, 5, 7])
        answers = [None if rng.random() < 0.3 else rng.randint(1, points) for _ in range(size)]
        flipped = tuple(sorted(rng.sample(range(1, size + 1), min(size, rng.randrange(3)))))
        extra = f", {flipped!r}, 7" if points == 7 else f", {flipped!r}" if flipped else ""
        return f"agreement_index({answers!r}{extra})"
    ratings = rng.choices([1, 1, 2, 3, 4, 5, 5, 5], k=size)
    if kind == 2:
        if rng.random() < 0.1:
            return "star_rating([], 0)"
        return f"star_rating({ratings!r}{rng.choice(['', '', '', ', 0', ', 1', ', 5'])})"
    reviewers = rng.sample(["al", "bo", "cy", "di", "ed", "flo", "gus"], size)
    return f"outliers({dict(zip(reviewers, ratings, strict=True))!r}{rng.choice(['', '', '', ', 1', ', 2'])})"
