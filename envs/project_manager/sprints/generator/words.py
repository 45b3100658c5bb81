"""The generator's vocabulary."""

from functools import partial

from shipgym.core.data import read_data

words = partial(read_data, __package__, "words.yaml")
