# Written by benchmarks/tokens.py.
easy_sprint: {prompt: 1203, completion: 1301}
medium_sprint: {prompt: 1298, completion: 1508}
hard_sprint: {prompt: 1402, completion: 1805}
project_easy: {prompt: 1771, completion: 7533}
project_medium: {prompt: 1956, completion: 9065}
project_hard: {prompt: 2151, completion: 11140}
