"""Joins the generator, the rules, the rewards and the view into two tasks."""

from abc import abstractmethod
from typing import Any

from code_review.models import CodeReviewOptions, Comment
from code_review.repositories import debrief, generator, page, rewards, rules, view
from code_review.repositories.actions import PullRequestAction, RepairAction
from code_review.repositories.levels import LEVELS
from code_review.repositories.policies import REPAIR_BASELINES, REVIEW_BASELINES
from code_review.repositories.world import Checkout
from code_review.settings import CodeReviewSettings
from shipgym.core.seeding import Draw
from shipgym.core.task import AuditLimits, Episode, Task

MAX_STEPS = 40


class _RepositoryTask(Task[Checkout]):
    max_steps = MAX_STEPS
    slow_reset = True
    slow_ending = True

    apply = staticmethod(rules.play)
    forfeit = staticmethod(rules.lose_step)
    score = staticmethod(rewards.score)
    score_sheet = staticmethod(rewards.score_sheet)
    update = staticmethod(view.update)
    tags = staticmethod(debrief.tags)
    debrief = staticmethod(debrief.debrief)
    board = staticmethod(page.draw)

    @abstractmethod
    def request(self, draw: Draw, settings: CodeReviewSettings) -> generator.Request: ...

    def start(self, draw: Draw, options: CodeReviewOptions, settings: CodeReviewSettings) -> Checkout:
        request = self.request(draw, settings)
        return Checkout(request, settings.tree_sandbox, self.step_limit(options), dict(request.problem.shown))

    def step_limit(self, options: CodeReviewOptions) -> int:
        return options.max_steps if "max_steps" in options.model_fields_set else MAX_STEPS

    def missing(self, settings: CodeReviewSettings) -> str | None:
        return settings.missing_changes

    def data(self, settings: CodeReviewSettings) -> str | None:
        return settings.changes.digest if settings.repositories else None

    def observed_fields(self, episode: Episode[Checkout]) -> dict[str, Any]:
        checkout = episode.world
        fields = {
            "step": len(checkout.actions),
            "max_steps": checkout.max_steps,
            "progress_ratio": round(len(checkout.actions) / checkout.max_steps, 4),
            "tests_run": "run_tests" in checkout.actions,
            "last_action_type": checkout.actions[-1] if checkout.actions else "none",
            "action_history": checkout.actions[-5:],
            "comments_count": len(checkout.remarks),
        }
        if episode.options.view == "text":
            return fields
        return fields | _request_fields(checkout) | {"last_tool_output": checkout.output}

    def state_fields(self, world: Checkout) -> dict[str, Any]:
        comments = [Comment(speaker="reviewer", text=f"{r.path}:{r.line}: {r.text}") for r in world.remarks]
        return _request_fields(world) | {"step": len(world.actions), "comments": comments}

    def offers(self, world: Checkout, seen: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        plain = [name for name, verb in self.action_cls.verbs.items() if not verb.required]
        return [(name.replace("_", " ").capitalize(), {"action_type": name}) for name in plain]


def _request_fields(checkout: Checkout) -> dict[str, Any]:
    return {"pr_title": checkout.request.title, "pr_description": checkout.request.description}


class PullRequest(_RepositoryTask):
    name = "pull_request"
    description = "A real package's diff, with a planted mistake, two, or none."
    action_cls = PullRequestAction
    levels = LEVELS
    baselines = REVIEW_BASELINES
    audit = AuditLimits(
        expert_lead=None, split="test", finite=True, episodes_in_blocks_of=generator.CLEAN_ONE_IN
    )

    briefing = staticmethod(view.review_briefing)

    def request(self, draw: Draw, settings: CodeReviewSettings) -> generator.Request:
        return generator.pull_request(draw, settings.changes)


class EscapedBug(_RepositoryTask):
    name = "escaped_bug"
    description = "A real bug that its maintainers later fixed, from a report of what goes wrong."
    action_cls = RepairAction
    baselines = REPAIR_BASELINES
    audit = AuditLimits(expert_lead=None, split="test", finite=True)

    briefing = staticmethod(view.repair_briefing)

    def request(self, draw: Draw, settings: CodeReviewSettings) -> generator.Request:
        return generator.escaped_bug(draw, settings.changes, settings.tree_sandbox)
