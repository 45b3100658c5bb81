"""Split and round money without losing a cent.

Shared helpers for the till and for split payments. Amounts are integers in the currency's minor unit,
and a negative amount always gives the mirror image of the positive one.
"""

from fractions import Fraction


def allocate(amount: int, weights: list[int]) -> list[int]:
    """Split `amount` in proportion to `weights`, so that the parts add up to it exactly.

    The size of each part is rounded down, and the spare units go one each to the largest remainders,
    the earlier part winning a tie. Raise ValueError if a weight is negative or the weights sum to 0.
    """
    whole = sum(weights)
    if whole == 0 or any(weight < 0 for weight in weights):
        raise ValueError("weights must be non-negative and not all zero")
    shares = [divmod(abs(amount) * weight, whole) for weight in weights]
    parts = [share[0] for share in shares]
    spare = abs(amount) - sum(parts)
    ranking = sorted(range(len(parts)), key=lambda position: -shares[position][1])
    for position in ranking[:spare]:
        parts[position] += 1
    return [-part for part in parts] if amount < 0 else parts


def round_to_coin(amount: int, coin: int = 5) -> int:
    """Round to the nearest multiple of `coin` (5 by default), halves away from zero.

    Raise ValueError if `coin` is below 1.
    """
    if coin < 1:
        raise ValueError("the coin must be positive")
    coins, rest = divmod(abs(amount), coin)
    if 2 * rest >= coin:
        coins += 1
    return coins * coin if amount >= 0 else -coins * coin


def convert(amount: int, rate: Fraction, source_digits: int = 2, target_digits: int = 2) -> int:
    """Exchange `amount` at `rate` major units of the target per major unit of the source.

    The digit counts give each currency's decimal places, both 2 by default. Halves round to even.
    Raise ValueError unless `rate` is positive.
    """
    if rate <= 0:
        raise ValueError("the rate must be positive")
    major = Fraction(amount, 10**source_digits)
    return round(major * rate * int(10**target_digits))
