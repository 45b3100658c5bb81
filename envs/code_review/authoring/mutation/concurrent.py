"""The operators for threaded modules, by level and then by the kind of bug that each one injects."""

from code_review.authoring.mutation import ordering, races
from code_review.authoring.mutation.sites import Operator

HARDER: dict[str, Operator] = {
    operator.__name__: operator
    for operator in (
        races.missing_lock,
        races.unguarded_collection,
        races.lock_taken_twice,
        races.non_atomic_update,
        races.stale_read,
        races.check_then_act,
    )
}
HARDEST: dict[str, Operator] = {
    operator.__name__: operator
    for operator in (
        ordering.initialisation_race,
        ordering.lock_order,
        ordering.lock_not_released,
        ordering.missing_join,
        ordering.wrong_thread_release,
        ordering.lost_wakeup,
    )
}
