"""Quote parcel shipping by zone and chargeable weight.

Bulky parcels are charged by their volume instead of their weight. Sides are in centimetres, weights in
kilograms and prices in cents.
"""

import math

Sides = tuple[int, int, int]

BASE_PRICES = (450, 690, 1200)
STEP_PRICES = (40, 75, 160)


def chargeable_weight(kilos: float, sides: Sides, divisor: int = 5000) -> float:
    """Return the greater of `kilos` and volume over `divisor` (5000 by default), rounded up to half a kilo.

    A `divisor` of 0 means that volume is ignored. Raise ValueError unless `kilos` is positive.
    """
    if kilos <= 0:
        raise ValueError("the parcel has no weight")
    volumetric = math.prod(sides) / divisor if divisor else 0.0
    return math.ceil(max(kilos, volumetric) * 2) / 2


def is_oversize(sides: Sides) -> bool:
    """Tell whether the longest side exceeds 100, or it plus twice the sum of the other two exceeds 250."""
    ordered = sorted(sides)
    girth = 2 * (ordered[0] + ordered[1])
    return ordered[2] > 100 or ordered[2] + girth > 250


def quote(zone: int, kilos: float, sides: Sides, basket: int = 0) -> int:
    """Price a parcel for `zone` 1, 2 or 3. Any other zone, or `kilos` of 0 or less, raises ValueError.

    The first kilo of chargeable weight (default divisor), or any part of it, costs 450, 690 or 1200 by zone,
    and each further half kilo 40, 75 or 160. A fuel surcharge of 8%, rounded down, goes on top. All of this
    is waived in zone 1 when the `basket` value (0 by default) is 5000 or more.
    An oversize parcel always pays a further 900.
    """
    if not 1 <= zone <= len(BASE_PRICES):
        raise ValueError("unknown zone")
    steps = max(0, int((chargeable_weight(kilos, sides) - 1) * 2))
    handling = 900 if is_oversize(sides) else 0
    if zone == 1 and basket >= 5000:
        return handling
    freight = BASE_PRICES[zone - 1] + steps * STEP_PRICES[zone - 1]
    return freight + freight * 8 // 100 + handling
