# Written by benchmarks/tokens.py.
easy: {prompt: 1980, completion: 1928}
medium: {prompt: 1894, completion: 1896}
hard: {prompt: 1880, completion: 2181}
harder: {prompt: 1556, completion: 1838}
hardest: {prompt: 1577, completion: 1891}
