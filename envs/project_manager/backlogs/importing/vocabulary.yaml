# Trackers' names for things, in lower case and without punctuation.
status:
  finished: [
    done, closed, resolved, complete, completed, finished, fixed, released, shipped, deployed, merged, cancelled,
    canceled, rejected, declined, duplicate, obsolete, wont do, wont fix, wontfix, archived,
  ]
  open: [
    open, new, to do, todo, backlog, ready, selected for development, in progress, in review, code review, review,
    qa, in qa, testing, blocked, on hold, reopened,
  ]
priority:
  "1": [highest, blocker, critical, urgent, p0]
  "2": [high, major, p1]
  "3": [medium, normal, p2]
  "4": [low, minor, p3]
  "5": [lowest, trivial, p4]
task_type:
  bug: [bug, defect, incident]
  tech_debt: [tech debt, technical debt, techdebt, debt, refactor, refactoring, chore]
  feature: [story, task, sub task, subtask, feature, new feature, improvement, enhancement, spike]
container:
  epic: [epic, initiative, theme]
skill:
  backend: [backend, back end, api, server, database]
  frontend: [frontend, front end, ui, ux, web]
  devops: [devops, infra, infrastructure, ops, ci, sre]
  fullstack: [fullstack, full stack]
size:
  "1": [xs]
  "2": [s, small]
  "3": [m, medium]
  "5": [l, large]
  "8": [xl]
  "13": [xxl]
