from random import Random

ALIASES = {
    "level_payment": ["monthly_payment", "annuity_payment"],
    "amortize": ["repayment_plan", "build_schedule"],
    "overpayment_gain": ["prepayment_savings", "benefit_of_extra"],
    "Instalment": ["ScheduleRow", "Repayment"],
    "owing": ["balance", "outstanding"],
    "apr": ["annual_rate", "yearly_percent"],
    "faster": ["accelerated", "overpaid"],
}


def generate(rng: Random) -> str:
    principal = rng.choices([0, 1, rng.randrange(10_000, 500_000, 50)], [1, 1, 18])[0]
    apr = rng.choice([0.0, 3.5, 6.0, 9.9, 18.0, 24.0])
    short = rng.choices(range(6), [1, 2, 4, 6, 5, 2])[0]
    long = rng.choice([short, 12, 24, 36])
    extra = rng.choice([0, 500, 5000, 40_000, 150_000])
    return rng.choice(
        [
            f"level_payment({principal}, {apr}, {long})",
            f"amortize({principal}, {apr}, {short})",
            f"amortize({principal}, {apr}, {short}, {extra})",
            f"overpayment_gain({principal}, {apr}, {long}, {extra})",
        ]
    )
