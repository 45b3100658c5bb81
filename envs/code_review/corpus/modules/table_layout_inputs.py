from random import Random

ALIASES = {
    "natural_widths": ["measure", "content_widths"],
    "shrink": ["squeeze", "fit_widths"],
    "fit_cell": ["format_cell", "pad_cell"],
    "render": ["draw_table", "table_lines"],
    "MIN_WIDTH": ["NARROWEST", "COLUMN_FLOOR"],
    "excess": ["overflow", "overshoot"],
    "fitted": ["narrowed", "adjusted"],
    "spare": ["slack", "padding"],
}
CELLS = ["", "7", "42", "1800", "id", "name", "Lisbon", "in review", "unassigned", "Buenos Aires"]


def generate(rng: Random) -> str:
    columns = rng.choice([1, 2, 3, 3])
    rows = [
        rng.choices(CELLS, k=columns - (rng.random() < 0.2)) for _ in range(rng.choice([0, 1, 2, 2, 3, 3]))
    ]
    widths = [rng.choice([2, 3, 4, 8, 8, 12]) for _ in range(rng.choice([0, 1, 2, 3, 3, 4]))]
    tightest = sum(min(3, width) + 2 for width in widths) - 2
    available = max(0, rng.choice([tightest, tightest - 1, sum(widths), sum(widths) + 2, 40]))
    cell = rng.choice(CELLS)
    width = max(1, len(cell) + rng.choice([-3, -1, 0, 1, 2, 3]))
    return rng.choices(
        [
            f"natural_widths({rows!r})",
            f"shrink({widths!r}, {available}{rng.choice(['', '', '', ', 0', ', 1'])})",
            f"fit_cell({cell!r}, {width}{rng.choice(['', '', ', True'])})",
            f"render({rows!r}{rng.choice(['', '', f', {rng.randint(10, 30)}'])})",
        ],
        weights=[2, 4, 3, 4],
    )[0]
