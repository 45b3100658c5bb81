"""The code that runs inside the fork server and its children.

The server imports this folder as the top-level package `worker`, so that the process that runs submitted code
holds nothing else of ours. So imports here are relative.
"""
