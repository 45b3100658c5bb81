"""Review software: find, prove and fix the bug in a pull request, and convince its author."""
