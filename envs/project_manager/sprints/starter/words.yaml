# `test` has wordings of its own. `validation` shares those of `train`.
train:
  goal:
    - "Score 1 by giving the work to a developer with the right skill."
    - "Score 1 if the person you choose has the skill that is needed."
    - "Score 1 for matching the work with someone who has its skill."
  developer:
    - "{name} does {skill}"
    - "{name} works on {skill}"
    - "{name}: {skill}"
    - "{skill}: {name}"
    - "Our {skill} developer is {name}"
    - "{name} knows {skill}"
    - "For {skill} we have {name}"
    - "{name} ({skill})"
  away: [", away on {day}", ", off on {day}", ", out on {day}"]
  task:
    - '{id} "{name}" needs {skill}'
    - '{id} "{name}" is {skill} work'
    - '{id}, "{name}", requires {skill}'
    - '{id} "{name}" is a {skill} task'
  after: [", and waits for {first}", ", and comes after {first}", ", and depends on {first}"]
  today:
    - "Today is {today}. The deadline is {due}."
    - "It is {today}, and the work is due on {due}."
  keep_off:
    - "Get {task} done without {dev}."
    - "Someone other than {dev} must deliver {task}."
    - "We still need {task}, but keep {dev} away from it."
test:
  goal:
    - "Score 1 when the job goes to whoever has the skill for it."
    - "Score 1 by finding the engineer whose skill fits the job."
  developer:
    - "{name} handles {skill}"
    - "{name} - {skill}"
    - "{skill} is covered by {name}"
    - "{name} is trained in {skill}"
  away: [", absent {day}", ", on leave {day}"]
  task:
    - '{id} "{name}" calls for {skill}'
    - '{id} ("{name}") takes someone from {skill}'
    - '{id} "{name}" belongs to {skill}'
  after: [", once {first} is finished", ", following {first}"]
  today:
    - "This morning is {today}. Finish by the end of {due}."
  keep_off:
    - "{task} has to ship, and {dev} may not touch it."
    - "Have {task} finished, with {dev} taking no part."
