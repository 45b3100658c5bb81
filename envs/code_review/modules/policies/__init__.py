"""The baselines: oracle, expert, random and the shortcuts."""

from random import Random

from code_review.models import CodeReviewAction, CodeReviewObservation
from code_review.modules.policies.expert import expert
from code_review.modules.policies.oracle import oracle
from code_review.modules.policies.shortcuts import SHORTCUTS
from shipgym.core.policies import Baselines, Policy, scripted


def random(rng: Random) -> Policy:
    """Picks an action evenly, and fills it from a random line of the code; its fix deletes that line."""

    def act(seen: CodeReviewObservation) -> dict[str, object]:
        number, line = rng.choice([pair for pair in enumerate(seen.code_snippet.split("\n"), 1) if pair[1]])
        arguments: dict[str, dict[str, object]] = {
            "query_docs": {"query_topic": line},
            "question": {"question": line},
            "comment": {"comment_text": line, "line": number},
            "fix": {"search": line, "replace": ""},
        }
        action_type = rng.choice(list(CodeReviewAction.verbs))
        return {"action_type": action_type, **arguments.get(action_type, {})}

    return act


BASELINES = Baselines(oracle, scripted(expert), random, SHORTCUTS)
