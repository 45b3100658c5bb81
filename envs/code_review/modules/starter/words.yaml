# `validation` is worded like `train`.
train:
  goal:
    - Score 1 for the line with a misspelt name.
    - Score 1 for finding the line with a typo.
    - Score 1 for the line that spells a name wrong.
    - Score 1 for naming the line with a bad name.
    - Score 1 for the line whose name is not defined.
  names: ["Names: {}", "Defined: {}", "Variables: {}", "Known names: {}"]
  line: ["{number}: {code}", "{number}| {code}", "{number}) {code}"]
  request: ["Pull request {} changes the numbered lines.", "Review the numbered lines of {}."]
test:
  goal:
    - Score 1 for spotting which line mistypes a variable.
    - Score 1 for picking the line using an unknown name.
    - Score 1 for choosing the line with an undefined name.
    - Score 1 for the line where a name is misspelled.
    - Score 1 for the line containing a spelling mistake.
  names: ["In scope: {}", "Declared: {}", "Valid names: {}", "Available: {}"]
  line: ["{number}. {code}", "{number} | {code}", "[{number}] {code}"]
  request: ["Patch {} touches only the numbered lines.", "Check the numbered lines in {}."]
