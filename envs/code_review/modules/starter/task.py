"""Plays an exercise by the review's own rules, ending at the first answer."""

from typing import Any

from code_review.models import CodeReviewAction, CodeReviewOptions
from code_review.modules import rules
from code_review.modules.starter import rewards, view
from code_review.modules.starter.actions import Judge
from code_review.modules.starter.generator import generate
from code_review.modules.starter.levels import LEVELS
from code_review.modules.starter.policies import BASELINES
from code_review.modules.starter.world import SmallReview
from code_review.modules.task import ReviewTask
from code_review.settings import CodeReviewSettings
from shipgym.core.actions import PlainAction
from shipgym.core.html import render
from shipgym.core.models import Debrief, ResetOptions
from shipgym.core.scene import Scene
from shipgym.core.seeding import Draw
from shipgym.core.task import AuditLimits
from shipgym.errors import Refusal
from shipgym.viewer.code import Line, listing

MAX_LINE = 300


class Starter(ReviewTask[SmallReview]):
    name = "starter"
    description = "Which of three lines is wrong? Then a test run, a fix, and requests that may be correct."
    action_cls = Judge
    levels = LEVELS
    chance = tuple(level.chance for level in LEVELS)
    max_steps = LEVELS[-1].max_steps
    baselines = BASELINES
    # From level 1, a function's first use proves its misspellings in the sandbox.
    slow_reset = True

    score = staticmethod(rewards.score)
    score_sheet = staticmethod(rewards.score_sheet)
    briefing = staticmethod(view.briefing)
    update = staticmethod(view.update)

    def action_at(self, level: int | None) -> type[PlainAction]:
        return LEVELS[level or 0].action_cls

    def audit_at(self, level: int | None) -> AuditLimits:
        return AuditLimits.near(LEVELS[level or 0].chance, LEVELS[level or 0].least_episodes)

    def step_limit(self, options: ResetOptions) -> int:
        return LEVELS[options.level or 0].max_steps

    def start(self, draw: Draw, options: CodeReviewOptions, settings: CodeReviewSettings) -> SmallReview:
        exercise = generate(draw, settings.sandbox)
        options = options.model_copy(update={"max_steps": exercise.level.max_steps})
        request = exercise.request
        return SmallReview(request, options, request.code, sandbox=settings.sandbox, exercise=exercise)

    def apply(self, world: SmallReview, action: Any) -> None:
        answers = action.action_type in ("comment", "fix")
        if answers and action.line_number not in world.exercise.suspects:
            raise Refusal(f"The numbered lines are {', '.join(map(str, world.exercise.suspects))}.")
        rules.play(world, _in_full(action, world.code), world.sandbox)
        if answers:
            world.answer, world.over = action.line_number, True

    def concluded(self, world: SmallReview) -> bool:
        return world.approved or world.answer is not None

    def tags(self, world: SmallReview) -> dict[str, str]:
        return {"bug": "+".join(world.request.kinds) or "none", "module": world.request.module.name}

    def debrief(self, world: SmallReview) -> Debrief:
        faulty, lost = world.exercise.faulty, {_why_marks_were_lost(world): 1 - rewards.score(world)}
        if faulty is None:
            return Debrief.of("The code was correct.", "Approve it unchanged, with done.", lost)
        right = world.request.reference.split("\n")[faulty - 1].strip()
        problem = f"The bug: {world.request.kinds[0].replace('_', ' ')} at line {faulty}."
        return Debrief.of(problem, f"Line {faulty} should be: {right}", lost)

    def board(self, world: SmallReview, scene: Scene) -> str:
        exercise, code = world.exercise, world.code.split("\n")
        verb = "fix" if exercise.level.asks_for_fix else "comment"

        def click(number: int) -> tuple[str, dict[str, Any]]:
            return verb, {"line_number": number} | (
                {"replace": code[number - 1].strip()} if verb == "fix" else {}
            )

        lines = [
            Line(n if n in exercise.suspects else None, text)
            for n, text in enumerate(code[: exercise.length], 1)
        ]
        stated = view.briefing(world).partition(view.listing(exercise)[0])[0]
        return render(
            __package__, "page.html", rules=stated, code=listing(lines, click if scene.live else None)
        )

    def offers(self, world: SmallReview, seen: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        """A fix has to be typed."""
        found: list[tuple[str, dict[str, Any]]] = [
            ("Run the tests", {"action_type": "run_tests"}),
            *((f"Line {n}", {"action_type": "comment", "line_number": n}) for n in world.exercise.suspects),
            ("Approve", {"action_type": "done"}),
        ]
        return [offer for offer in found if offer[1]["action_type"] in world.exercise.level.action_cls.verbs]


def _in_full(action: Any, code: str) -> CodeReviewAction:
    """The same action, as the released tasks take it."""
    if action.action_type == "comment":
        return CodeReviewAction(action_type="comment", comment_text="This is wrong.", line=action.line_number)
    if action.action_type == "fix":
        return CodeReviewAction(action_type="fix", fix_code=_rewritten(code, action))
    return CodeReviewAction(action_type=action.action_type)


def _rewritten(code: str, fix: Any) -> str:
    lines, new = code.split("\n"), fix.replace.strip()
    if len(new.splitlines()) != 1 or len(new) > MAX_LINE:
        raise Refusal(f"A fix is one line of at most {MAX_LINE} characters.")
    old = lines[fix.line_number - 1]
    if new == old.strip():
        raise Refusal("That changes nothing.")
    lines[fix.line_number - 1] = old.removesuffix(old.lstrip()) + new
    return "\n".join(lines)


def _why_marks_were_lost(review: SmallReview) -> str:
    if review.approved:
        return "The bug was approved."
    if review.answer is None:
        return "No answer was given."
    if review.exercise.faulty is None:
        return "Correct code was changed."
    return (
        "The fix left tests failing." if review.answer == review.exercise.faulty else "It was another line."
    )
