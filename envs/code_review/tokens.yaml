# Written by benchmarks/tokens.py.
easy: {prompt: 2015, completion: 1928}
medium: {prompt: 1929, completion: 1896}
hard: {prompt: 1915, completion: 2181}
harder: {prompt: 1591, completion: 1838}
hardest: {prompt: 1612, completion: 1891}
starter: {prompt: 599, completion: 290}
pull_request: {prompt: 29184, completion: 2101}
escaped_bug: {prompt: 1557, completion: 1318}
