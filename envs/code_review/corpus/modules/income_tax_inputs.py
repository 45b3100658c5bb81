from random import Random

ALIASES = {
    "tax_free_amount": ["personal_allowance", "exempt_amount"],
    "annual_tax": ["yearly_tax", "tax_for_year"],
    "effective_rate": ["average_rate", "overall_rate"],
    "BANDS": ["BRACKETS", "RATE_TABLE"],
    "excess": ["overshoot", "above_limit"],
    "threshold": ["lower_bound", "band_start"],
    "elapsed": ["paid_periods", "periods_done"],
}


def generate(rng: Random) -> str:
    edge = rng.choice([12_000, 52_000, 100_000, 121_333, 124_000]) + rng.randint(-2, 5)
    income = rng.choices([0, edge, rng.randrange(200_000)], [1, 3, 5])[0]
    if rng.random() < 0.55:
        return f"{rng.choice(['tax_free_amount', 'annual_tax', 'effective_rate'])}({income})"
    slips = [rng.choice([rng.randrange(900), rng.randrange(2000, 16_000)]) for _ in range(rng.randrange(6))]
    withheld = rng.randrange(0, 5000, 50)
    rest = rng.choice(["", f", {withheld}", f", {withheld}, {rng.choice([2, 4, 4, 26])}"])
    return f"withholding({slips}{rest})"
