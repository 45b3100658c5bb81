from random import Random

ALIASES = {
    "Bank": ["Ledger", "Vault"],
    "deposit": ["credit", "pay_in"],
    "withdraw": ["debit", "pay_out"],
    "transfer": ["move", "remit"],
    "combined": ["joint_balance", "pooled"],
    "_cents": ["_balances", "_funds"],
    "payer": ["sender", "source"],
    "payee": ["receiver", "target"],
}


def generate(rng: Random) -> str:
    a, b = rng.sample(range(2), 2)
    start, x, y = rng.randrange(60, 100), rng.randint(1, 25), rng.randint(1, 25)
    most = start - x
    threads = rng.choice(
        [
            f"b.transfer({a}, {b}, {x}), b.transfer({b}, {a}, {y}), b.combined({b}, {a})",
            f"b.transfer({a}, {b}, {most}), b.transfer({a}, {b}, {most}), b.combined({b}, {a})",
            f"b.withdraw({a}, {most}), b.withdraw({a}, {most}), b.deposit({a}, 1), b.deposit({a}, 2)",
        ]
    )
    return f"b = Bank([{start}, {start}])\nin_threads({threads})\nb.balance(0)\nb.balance(1)"
