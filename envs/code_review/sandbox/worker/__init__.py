"""The code that runs inside the fork server and its children.

The server imports this folder as the top-level package `worker`, with no site-packages. So imports here are
relative, and reach only the standard library, greenlet, pyseccomp and landlock.
"""
