# Each kind's last wording is used only in `test`.
who:
  person: ["{name} must not work on {scope}.", "Keep {name} off {scope}.", "I want no work from {name} on {scope}."]
  team: [
    "Nobody in team {name} may work on {scope}.", "Keep every member of team {name} off {scope}.",
    "No member of team {name} is to touch {scope}.",
  ]
  everyone: ["Nobody may work on {scope}.", "There is to be no work on {scope}.", "No one at all is to touch {scope}."]
  all_but: [
    "Nobody but {name} may work on {scope}.", "Everyone other than {name} must stay off {scope}.",
    "Apart from {name}, no one is to touch {scope}.",
  ]
what:
  component: ["anything in the {name} component", "any task of the {name} component", "whatever is part of the {name} component"]
  milestone: ["any task of milestone {name}", "the tasks that belong to milestone {name}", "whatever is listed under milestone {name}"]
  task: ["task {name}", "the task {name}", "ticket {name}"]
when:
  always: ["", " from today on", " for the rest of the project"]
  days: [
    " on days {first} to {last}, inclusive", " from the start of day {first} to the end of day {last}",
    " on day {first}, day {last} or any day between them",
  ]
  until: [" until {name} is finished", " for as long as {name} is unfinished", " while any task of {name} is still open"]
  once: [" once {name} is finished", " after {name} has been finished", " from the time that {name} has no open task left"]
exempt:
  nothing: [""]
  person: [" This does not apply to {name}.", " {name} is exempt from this.", " I make an exception for anything that {name} does."]
  task: [" Task {name} is exempt from this.", " This does not cover task {name}.", " I make an exception for task {name}."]
deadline:
  always: [
    "Task {task} must be finished by the end of day {day}.", "I need task {task} done on or before day {day}.",
    "Day {day} is the last day on which task {task} may be finished, and it has to be.",
  ]
  if: [
    "Task {task} must be finished by the end of day {day}, provided that {name} is finished by that day.",
    "Day {day} is the deadline for task {task}, but only if {name} is finished on or before that day.",
    "Do not end day {day} with {name} finished and task {task} unfinished.",
  ]
  unless: [
    "Task {task} must be finished by the end of day {day}, unless {name} is finished by that day.",
    "By the end of day {day} I need task {task} or the whole of {name} finished, or both.",
    "Do not end day {day} with both task {task} and {name} unfinished.",
  ]
reference:
  withdraw: ["Forget {message}: it no longer applies.", "I take back {message}.", "Treat {message} as cancelled from today."]
  also: [
    "{message} stands, and on the same terms it now also covers {what}.",
    "Apply the terms of {message} to {what} as well.", "Besides what it names, {message} now goes for {what} too.",
  ]
  instead: [
    "I have changed my mind: on the same terms, {message} now covers {what} instead of what it named.",
    "Lift {message} from what it named, and apply its terms to {what}.",
    "{message} no longer covers what it named, and its terms now hold for {what}.",
  ]
senders: [Legal, Security, Sales, Support, Finance, Marketing, The CTO]
openings: [
  "", "An audit is coming.", "This came up at the board.", "A large customer has called.", "Sorry for the short notice.",
  "We went over the risks.",
]
