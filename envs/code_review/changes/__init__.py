"""The changes that `pull_request` and `escaped_bug` draw from."""
