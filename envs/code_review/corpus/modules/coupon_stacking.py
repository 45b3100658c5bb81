"""Let shoppers stack coupon codes at checkout.

A code spells out its own terms: PCT15 takes 15% off, OFF5 takes 5 dollars off, and a suffix such as -MIN40
asks for a basket of at least 40 dollars. Subtotals and savings are in cents.
"""

import re
from dataclasses import dataclass

CODE_FORMAT = re.compile(r"(PCT|OFF)([0-9]+)(?:-MIN([0-9]+))?")


class BadCouponError(ValueError):
    """The code is malformed or its value is not allowed."""


@dataclass(frozen=True)
class Coupon:
    """A parsed code. `size` is a percentage or a number of cents, and `minimum` is in cents."""

    is_percent: bool
    size: int
    minimum: int


def parse_coupon(code: str) -> Coupon:
    """Read a code, ignoring case and surrounding whitespace. Without a suffix the minimum is 0.

    Raise `BadCouponError` if it is malformed, takes 0 off, or takes more than 50 percent off.
    """
    found = CODE_FORMAT.fullmatch(code.strip().upper())
    if found is None:
        raise BadCouponError(code)
    is_percent = found[1] == "PCT"
    number = int(found[2])
    if number == 0 or (is_percent and number > 50):
        raise BadCouponError(code)
    return Coupon(is_percent, number if is_percent else number * 100, int(found[3] or 0) * 100)


def savings(subtotal: int, codes: list[str], limit: int = 2) -> list[int]:
    """Apply up to `limit` coupons (2 by default) in the order given, and return what each one saved.

    A percentage applies to what is still to pay and is rounded down. No coupon saves more than is still
    to pay. These are skipped and use no slot: bad codes, coupons equal to one already applied, coupons
    whose minimum is above the original `subtotal`, and coupons that would save nothing.
    """
    applied: dict[Coupon, int] = {}
    payable = subtotal
    for code in codes:
        if len(applied) >= limit:
            break
        try:
            coupon = parse_coupon(code)
        except BadCouponError:
            continue
        if coupon in applied or subtotal < coupon.minimum:
            continue
        cut = payable * coupon.size // 100 if coupon.is_percent else min(coupon.size, payable)
        if cut > 0:
            applied[coupon] = cut
            payable -= cut
    return list(applied.values())
