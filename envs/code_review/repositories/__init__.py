"""`pull_request` and `escaped_bug`: changes to real packages, graded by running them."""
