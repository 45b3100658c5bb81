"""A task of each family, and one episode that is worth less than full marks."""

SEED = 3
CASES = [
    ("project_manager", "easy_sprint", None, "oracle"),
    ("project_manager", "roadmap", 0, "oracle"),
    ("project_manager", "roadmap", 1, "expert"),
    ("code_review", "easy", None, "oracle"),
    ("code_review", "pull_request", 0, "oracle"),
    ("log_triage", "single_crash", None, "oracle"),
    ("log_triage", "outage", 0, "oracle"),
]


def as_call(action):
    return action["action_type"], {key: value for key, value in action.items() if key != "action_type"}
