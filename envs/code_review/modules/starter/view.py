"""The text that a model reads. It states only the rules that its level can meet."""

from code_review.modules.generator import CLEAN_ONE_IN
from code_review.modules.starter.generator import Exercise
from code_review.modules.starter.rewards import PLACE_SCORE
from code_review.modules.starter.world import SmallReview

FIXING = (
    f"Score 1 for a fix that passes the hidden tests, or {PLACE_SCORE} for a wrong fix of the faulty line."
)
CLEAN = f"One request in {CLEAN_ONE_IN} is correct, and then only approving it scores 1."


def briefing(review: SmallReview) -> str:
    exercise = review.exercise
    level, wording = exercise.level, exercise.wording
    rules = [
        *[wording["request"].format(exercise.request.title.split()[0])] * level.runs,
        FIXING if level.asks_for_fix else wording["goal"],
        *[CLEAN] * level.may_be_clean,
        *[f"You have {level.max_steps} steps, and one answer."] * level.runs,
    ]
    names = [wording["names"].format(", ".join(exercise.defined))] if exercise.defined else []
    return "\n".join([" ".join(rules), *names, *listing(exercise), level.action_cls.manual()])


def listing(exercise: Exercise) -> list[str]:
    """The other lines are padded to match the numbered ones, so that the indentation still reads."""
    shown, template = [], exercise.wording["line"]
    margin = len(template.format(number=max(exercise.suspects), code=""))
    for number, code in enumerate(exercise.request.code.split("\n")[: exercise.length], 1):
        label = template.format(number=number, code="") if number in exercise.suspects else ""
        if code.strip():
            shown.append(label.ljust(margin) + code)
    return shown


def update(review: SmallReview) -> str:
    if review.over:
        return "The review is closed."
    first_failure = "\nFAIL ".join(review.tool_output.split("\nFAIL ")[:2])
    left = review.options.max_steps - len(review.actions)
    return f"{first_failure}\nSteps left: {left}.".lstrip()
