"""Each wording says all of its rule: what has to be finished, and what work is forbidden."""

import re

import pytest

from project_manager.spec import SPEC
from project_manager.sprints.generator import generate
from project_manager.sprints.generator.words import words
from project_manager.sprints.policies.reading import KINDS
from shipgym.core.seeding import Draw

FINISH = r"\b(finish|finished|done|deliver|land|see it through)\b"
WORK = r"\b(work|works|working|time on|untouched|without|away from)\b"
WHOLE_AREA = r"out of|clearance|no more {area} work|off limits"
THOSE_DAYS = r"through day {last_day}( |\.|; hands off on those days)|inclusive|including|for days"
WITHDRAWN = r"no longer|withdraw|replaces|Scrap|from now on"
MUST_SAY = {
    **{kind.kind: [] if kind.only_forbids else [FINISH] for kind in KINDS},
    "before": [WORK],
    "keep_on": [FINISH, WORK, r"nobody else|[Oo]nly {dev}|anyone but {dev}"],
    "keep_off": [FINISH, WORK],
    "keep_off_area": [WHOLE_AREA],
    "freeze": [THOSE_DAYS],
    "drop": [WORK],
    "revoke": [WITHDRAWN],
    "override": [WITHDRAWN],
}


@pytest.mark.parametrize("kind", MUST_SAY)
def test_no_wording_leaves_out_a_part_of_its_rule(kind):
    assert MUST_SAY[kind]
    for part in MUST_SAY[kind]:
        assert [wording for wording in words()[kind] if not re.search(part, wording, re.IGNORECASE)] == []


def test_keeping_someone_on_a_task_bars_the_others_and_asks_for_the_task():
    instruction = generate(Draw("project_hard", 9103, "test"))[0].instructions[1]
    assert (
        instruction.text == "The CTO: Do not let anyone but dev6 work on T07, and see that it gets finished."
    )


@pytest.mark.parametrize("task_name, said", [("project_easy", False), ("project_hard", True)])
def test_where_instructions_are_withdrawn_the_briefing_says_that_it_forgives_nothing(task_name, said):
    assert ("stays broken" in SPEC.environment().reset(0, task_name=task_name).text) == said
