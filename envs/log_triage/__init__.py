"""Run software: find the cause of an incident in logs and metrics, page the right team and mend it."""
