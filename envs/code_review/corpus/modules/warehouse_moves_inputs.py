from random import Random

ALIASES = {
    "Warehouse": ["Depot", "Stockroom"],
    "pick": ["stage", "bring_out"],
    "restock": ["put_back", "reshelve"],
    "ship": ["dispatch", "send_off"],
    "stocktake": ["audit", "inventory"],
    "_on_shelf": ["_racked", "_in_storage"],
    "_on_dock": ["_staged", "_at_bay"],
}


def generate(rng: Random) -> str:
    stock, few = rng.randint(20, 60), rng.randint(1, 9)
    twice = f"w.{rng.choice(['pick', 'restock', 'ship'])}({stock - few})"
    other = f"w.{'restock' if 'pick' in twice else 'pick'}(1)"
    threads = f"{twice}, {twice}, [w.stocktake(), {other}]"
    return f"w = Warehouse({stock}, {stock})\nin_threads({threads})\nw.stocktake()"
