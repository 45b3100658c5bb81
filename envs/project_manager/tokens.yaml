# Written by benchmarks/tokens.py.
easy_sprint: {prompt: 1203, completion: 1301}
medium_sprint: {prompt: 1298, completion: 1508}
hard_sprint: {prompt: 1402, completion: 1805}
project_easy: {prompt: 1777, completion: 7558}
project_medium: {prompt: 1980, completion: 9112}
project_hard: {prompt: 2169, completion: 11195}
starter: {prompt: 339, completion: 244}
roadmap: {prompt: 5254, completion: 15418}
