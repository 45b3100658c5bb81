"""Time is in minutes from the page, and is simulated and reported in buckets."""

BUCKET = 5
FIRST_MINUTE = -240
LAST_MINUTE = 75
BUCKETS = (LAST_MINUTE - FIRST_MINUTE) // BUCKET


def bucket_of(minute: int) -> int:
    return (minute - FIRST_MINUTE) // BUCKET


def start_of(bucket: int) -> int:
    return FIRST_MINUTE + BUCKET * bucket


PAGE = bucket_of(0)
"""The first bucket that the agent can change."""

LAST_CALL = 60
"""The minute at which an incident is taken from the agent."""
SETTLING_BUCKETS = 2
"""After the close. An incident that burns in the one after these was closed too soon."""
HOUR_BEFORE = -60
"""No alert has fired yet, so this is what "then" means."""
