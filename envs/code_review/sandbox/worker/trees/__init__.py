"""The requests that run inside a scratch copy of a repository."""
