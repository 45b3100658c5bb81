"""Reviews of one module, graded by cases whose expected values stay outside the sandbox."""
