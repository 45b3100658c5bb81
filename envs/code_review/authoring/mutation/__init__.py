"""The mutation operators, by the kind of bug that each one injects."""

from code_review.authoring.mutation import expressions, statements
from code_review.authoring.mutation.sites import Operator

OPERATORS: dict[str, Operator] = {
    operator.__name__: operator
    for operator in (
        statements.missing_guard,
        expressions.misspelt_name,
        expressions.wrong_index,
        expressions.lost_default,
        statements.early_return,
        expressions.off_by_one,
        statements.skipped_item,
        expressions.wrong_sign,
        expressions.wrong_operator,
        expressions.swapped_arguments,
        statements.uninitialised_variable,
        statements.division_by_zero,
        expressions.precision,
        expressions.lost_abs,
        expressions.rounding,
        expressions.wrong_condition,
        expressions.lost_condition,
        expressions.wrong_constant,
        expressions.wrong_variable,
        expressions.wrong_function,
        expressions.lost_clamp,
        expressions.lost_tidying,
        statements.lost_update,
        statements.overwritten_total,
    )
}

SUBTLE_KINDS = frozenset({"division_by_zero", "precision", "lost_abs", "rounding"})
