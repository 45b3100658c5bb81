# Written by benchmarks/tokens.py.
single_crash: {prompt: 1575, completion: 1724}
cascading_failure: {prompt: 1811, completion: 2441}
silent_degradation: {prompt: 1812, completion: 2261}
