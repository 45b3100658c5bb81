"""What users and authors say."""

from functools import partial

from shipgym.core.data import read_data

phrases = partial(read_data, __package__, "phrases.yaml")
