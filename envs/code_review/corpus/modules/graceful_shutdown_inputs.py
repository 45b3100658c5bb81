from random import Random

ALIASES = {
    "Server": ["Gateway", "Listener"],
    "begin": ["admit", "accept"],
    "finish": ["complete", "respond"],
    "drain": ["quiesce", "wind_down"],
    "await_stop": ["until_stopped", "final_bytes"],
    "_in_flight": ["_busy", "_open_requests"],
    "_draining": ["_closing", "_stopping"],
}


def generate(rng: Random) -> str:
    end = f"s.finish({rng.randint(1, 500)})"
    first, threads = rng.choice(
        [
            ("s.begin()\ns.begin()\n", f"[{end}, {end}], s.drain(), s.await_stop()"),
            ("s.begin()\n", f"{end}, {end}, [s.drain(), s.begin()], s.drain()"),
            ("", f"s.begin(), s.begin(), [s.begin(), {end}]"),
        ]
    )
    return f"s = Server()\n{first}in_threads({threads})\ns.active()"
