"""Plan software: staff a team through sprints, deadlines and changing instructions."""
