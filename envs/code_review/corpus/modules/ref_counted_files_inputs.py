from random import Random

ALIASES = {
    "HandleTable": ["OpenFiles", "FileTable"],
    "retain": ["attach", "hold"],
    "let_go": ["detach", "drop"],
    "open_files": ["open_count", "in_use"],
    "times_closed": ["close_count", "closings"],
    "_users": ["_references", "_counts"],
    "was_last": ["closes_it", "unused"],
}


def generate(rng: Random) -> str:
    path, other = (repr(f"{stem}.db") for stem in rng.sample("abcdefgh", 2))
    take, drop = f"t.retain({path})", f"t.let_go({path})"
    first, threads = rng.choice(
        [
            ("", f"{take}, {take}, {take}"),
            ("", f"{take}, t.retain({other})"),
            (f"{take}\n{take}\n", f"{drop}, {drop}, {drop}"),
        ]
    )
    return f"t = HandleTable(1)\n{first}in_threads({threads})\nt.open_files()\nt.times_closed()"
