# The changes that the replay set does not show, under the reason. mutate.py reads this.

It is overwritten before anything reads it:
  - project_manager/schedule.py _hire 0 up
  - project_manager/schedule.py _hire 0 down
  - log_triage/graph.py Service.usual_latency 0 up
  - log_triage/graph.py Service.usual_latency 0 down
  - log_triage/rules.py begin 0 up
  - log_triage/rules.py begin 0 down
  - log_triage/world.py World.intensity 0.0 up
  - log_triage/world.py World.intensity 0.0 down
  - log_triage/world.py World.workload 0.0 up
  - log_triage/world.py World.workload 0.0 down
  - code_review/world.py Review.diff_size 0 up
  - code_review/world.py Review.diff_size 0 down

A count of -1 makes as few as a count of 0:
  - project_manager/levels.py Level.instructions 0 down
  - project_manager/levels.py Level.reversals 0 down
  - project_manager/levels.py LEVELS.easy_sprint.announced_absences 0 down
  - project_manager/levels.py LEVELS.easy_sprint.sudden_absences 0 down
  - project_manager/levels.py LEVELS.medium_sprint.sudden_absences 0 down
  - project_manager/levels.py LEVELS.project_easy.reversals 0 down
  - project_manager/schedule.py _cut_calendar 0#4 down

Only the levels without instructions take this default:
  - project_manager/levels.py Level.notice 0 up
  - project_manager/levels.py Level.notice 0 down

One percent more or less of these calendars rounds to the same number of days:
  - project_manager/levels.py LEVELS.easy_sprint.busy 100 up
  - project_manager/levels.py LEVELS.medium_sprint.busy 100 up
  - project_manager/levels.py LEVELS.hard_sprint.busy 100 up
  - project_manager/levels.py LEVELS.project_hard.busy 100 up
  - project_manager/levels.py LEVELS.project_medium.busy 98 down

No level has two sprints, though a user's scenario can:
  - project_manager/schedule.py _cut_calendar 1#2 up
  - project_manager/view.py briefing 1#2 up

The generator always gives a value, so only a user's scenario shows the default:
  - project_manager/problem.py Task.created_day 1 up
  - project_manager/problem.py Task.created_day 1 down
  - project_manager/problem.py Absence.announced_day 1 up
  - project_manager/problem.py Absence.announced_day 1 down

Only a user's scenario can have a pace so low that a day's work rounds to nothing:
  - project_manager/rules.py _speed 1#2 up
  - project_manager/rules.py _speed 1#2 down

Sorting a queue of one changes nothing:
  - project_manager/actions.py _plan 1 down

Any larger number compares the same:
  - project_manager/actions.py _enqueue 1 up
  - project_manager/actions.py _some 1 up
  - project_manager/world.py World.on_time 1 up

A job's first day is always taken:
  - project_manager/schedule.py _block 1 down

An urgent bug follows a job of two days or more, so none arrives on day 2:
  - project_manager/rules.py _morning 1 up

Every absence ends after day 1:
  - project_manager/world.py Person.away_until 0 up
  - project_manager/world.py Person.away_until 0 down

This share of 9 lines, and of 3, rounds to the same number:
  - log_triage/generator.py LEVELS.single_crash 0.2 up
  - log_triage/generator.py LEVELS.single_crash 0.2 down
  - log_triage/generator.py LEVELS.cascading_failure 0.3 up
  - log_triage/generator.py LEVELS.silent_degradation 0.6 down

Every level has 0 or 4 herrings:
  - log_triage/generator.py generate 0 up
  - log_triage/generator.py generate 0#2 up

Every level's screen has room for a request:
  - log_triage/logs.py screen 1#2 down

A request's line always has a latency above 0:
  - log_triage/logs.py _request 0 up
  - log_triage/logs.py _request 0 down

Nothing is measured before minute -3:
  - log_triage/symptoms.py BLIP_MINUTES 3 up

Taking two from a list of one takes one:
  - code_review/generator.py _deal_cases 1#2 up

Every bundled module has 32 cases or more, so 8 are visible and their shares have three decimals:
  - code_review/generator.py _deal_cases 3 up
  - code_review/generator.py _deal_cases 3 down
  - code_review/grading.py TestRun.share_passed 4 up
  - code_review/grading.py TestRun.share_passed 4 down

A failed test that ran has a value for each statement, so some pair differs and the default is unused:
  - code_review/reports.py _failure 1 up
  - code_review/reports.py _failure 1 down

Only the audit and the tests read it:
  - shipgym/rewards.py MAX_SHAPING 0.15 up
  - shipgym/rewards.py MAX_SHAPING 0.15 down

Each episode has a new score sheet, so no part is ever reset:
  - shipgym/rewards.py RewardPart.reset 0.0 up
  - shipgym/rewards.py RewardPart.reset 0.0 down

It could show, on a failing_input whose correct result first varies in the fourth or fifth batch of schedules, but a search found none:
  - code_review/races.py CHECKING_BATCHES 4 up
  - code_review/races.py CHECKING_BATCHES 4 down

It shows only on a race that the tests' schedules miss and that lies beyond the correct code's search, and no recording has one:
  - code_review/races.py wrong_result 1#3 up
  - code_review/races.py wrong_result 1#3 down
