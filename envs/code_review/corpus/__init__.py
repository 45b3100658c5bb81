"""Correct modules, the pipeline that proves bugs in them, and the index that it writes."""
