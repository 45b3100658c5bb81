"""Arrays of random numbers that stay the same from one release of NumPy to the next."""

from random import Random

import numpy as np

from log_triage.outages.simulation.estate import Array


class Dice:
    def __init__(self, rng: Random) -> None:
        # NumPy promises the same raw stream in every release, and promises nothing of its distributions.
        self._bits = np.random.PCG64(rng.getrandbits(128))

    def between(self, low: float | Array, high: float | Array, *shape: int) -> Array:
        drawn: Array = low + (high - low) * (self._bits.random_raw(shape) / 2.0**64)
        return drawn
