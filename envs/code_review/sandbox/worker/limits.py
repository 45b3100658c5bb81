"""Every limit of the sandbox. Work is measured in CPU time, which a busy machine does not use up."""

CASE_CPU_SECONDS = 0.2
MODULE_CPU_SECONDS = 1.0
# The kernel's limit, for code that the timers above cannot interrupt.
RUN_CPU_SECONDS = 2
TIME_OUTS_PER_RUN = 3
MEMORY_BYTES = 256 * 2**20

STATEMENTS_PER_CASE = 1_000
VALUE_CHARACTERS = 500
VALUE_DEPTH = 32
ITERATOR_ITEMS = 1_000
OUTPUT_CHARACTERS = 4_000
ENDING_CHARACTERS = 2_000
REPLY_BYTES = 4 * 2**20

# Under the scheduler, work is also counted in steps, which are the same on every machine.
SCHEDULES_PER_CASE = 16
STEPS_PER_CASE = 30_000
USUAL_STALL_STEPS = 150
# A delay that outlasts this in every schedule uses up the case's steps.
LONGEST_STALL_STEPS = STEPS_PER_CASE // SCHEDULES_PER_CASE
STORY_CHARACTERS = 1_000
# The search of one case's schedules. The steps should end it well before the timer does.
MOST_PREEMPTIONS = 2
STEPS_PER_SEARCH = 60_000
STEPS_TO_START_A_SCHEDULE = 30
SEARCH_CPU_SECONDS = 1.5

# A repository's tests, checks and snippets.
TEST_CPU_SECONDS = 3.0
CHECK_CPU_SECONDS = 1.0
SNIPPET_CPU_SECONDS = 5.0
SUITE_CPU_SECONDS = 30
SUITE_MEMORY_BYTES = 2 * 2**30
STATEMENTS_PER_CHECK = 60
CHECKS_PER_TEST = 40
FILE_BYTES = 4 * 2**20
# What a run may add to its tree. Deleted files that are still open are bounded by their number.
SCRATCH_BYTES = 16 * 2**20
SCRATCH_ENTRIES = 5_000
OPEN_FILES = 64

RUNS_AT_ONCE = 16
# On the wall clock. Far above what RUNS_AT_ONCE of the slowest runs take on one core.
STARVED_SECONDS = 120.0
# On the wall clock, and only without confinement, where code is able to block.
BLOCKED_SECONDS = 20.0
