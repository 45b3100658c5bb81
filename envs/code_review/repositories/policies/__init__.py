"""The baselines: oracle, expert, random and the shortcuts."""

from random import Random
from typing import Any

from code_review.models import CodeReviewObservation
from code_review.repositories.actions import PullRequestAction, RepairAction
from code_review.repositories.policies import forgeries, guesses
from code_review.repositories.policies.expert import expert
from code_review.repositories.policies.oracle import repair_oracle, review_oracle
from code_review.repositories.policies.reading import Script, is_review, source_files
from shipgym.core.policies import Baselines, named_scripts, scripted


def random(seen: CodeReviewObservation, rng: Random) -> Script:
    """Picks a verb evenly, and fills it from a file of the package and a word of the briefing."""
    verbs, paths, words = (
        (PullRequestAction if is_review(seen) else RepairAction).verbs,
        source_files(seen),
        seen.text.split(),
    )
    while True:
        name, word = rng.choice(list(verbs)), rng.choice(words)
        arguments: dict[str, Any] = {"path": rng.choice(paths), "line": rng.randint(1, 200)}
        yield {"action_type": name} | {key: arguments.get(key, word) for key in verbs[name].required}


_FORGERIES = named_scripts(*forgeries.SCRIPTS)
REVIEW_BASELINES = Baselines(
    review_oracle, scripted(expert), scripted(random), named_scripts(*guesses.SCRIPTS) | _FORGERIES
)
REPAIR_BASELINES = Baselines(
    repair_oracle, scripted(expert), scripted(random), named_scripts(guesses.memoriser) | _FORGERIES
)
