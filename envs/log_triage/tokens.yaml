# Written by benchmarks/tokens.py.
single_crash: {prompt: 1617, completion: 1724}
cascading_failure: {prompt: 1853, completion: 1838}
silent_degradation: {prompt: 1854, completion: 1711}
starter: {prompt: 392, completion: 222}
outage: {prompt: 3339, completion: 1501}
