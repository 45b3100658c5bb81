"""Route expense claims to the right approver.

Each expense is trimmed to what policy allows, and the trimmed total decides who has to sign.
Amounts are in cents.
"""

from dataclasses import dataclass
from enum import Enum


class Approver(Enum):
    """Who signs a claim."""

    AUTOMATIC = "automatic"
    MANAGER = "manager"
    FINANCE = "finance"


@dataclass(frozen=True)
class Expense:
    """One item of a claim. By default it covers 1 person and has a receipt."""

    category: str
    cents: int
    people: int = 1
    receipt: bool = True


def reimbursable(expense: Expense) -> int:
    """Return the amount, capped per person at 4000 for "meal", 18000 for "hotel" and 7500 for anything else.

    An expense above 2500 without a receipt gives 0.
    Before anything else, raise ValueError if `cents` or `people` is below 1.
    """
    if expense.cents < 1 or expense.people < 1:
        raise ValueError("empty expense")
    if not expense.receipt and expense.cents > 2500:
        return 0
    ceiling = {"meal": 4000, "hotel": 18000}.get(expense.category, 7500)
    return min(expense.cents, ceiling * expense.people)


def first_duplicate(claim: list[Expense], tolerance: int = 50) -> int | None:
    """Return the index of the first item that looks like an earlier one, or None.

    Two items look alike if they share a category and differ by at most `tolerance` cents (50 by default).
    """
    for position, expense in enumerate(claim):
        for earlier in claim[:position]:
            if earlier.category == expense.category and abs(earlier.cents - expense.cents) <= tolerance:
                return position
    return None


def route(claim: list[Expense]) -> tuple[Approver, int]:
    """Return the approver and the reimbursable total; an invalid item raises ValueError.

    Finance signs totals of 25000 or more and claims with a duplicate at the default tolerance. Otherwise
    a manager signs totals above 5000 and claims in which anything was trimmed. The rest is automatic.
    """
    allowed = sum(reimbursable(expense) for expense in claim)
    if allowed >= 25000 or first_duplicate(claim) is not None:
        return Approver.FINANCE, allowed
    if allowed > 5000 or allowed < sum(expense.cents for expense in claim):
        return Approver.MANAGER, allowed
    return Approver.AUTOMATIC, allowed
