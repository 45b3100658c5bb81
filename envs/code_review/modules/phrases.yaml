crash_reports:
  - "Our job died with an exception somewhere in {subject}."
  - "{subject} blew up on one customer's data this morning."
  - "I get an unexpected error from {subject}, though not always."
  - "A request that uses {subject} never came back properly in staging."
  - "Since we tried this branch, {subject} fails on input that looks fine to me."
result_reports:
  - "Some of what {subject} gives us does not match our own figures."
  - "A customer says that the outcome of {subject} was wrong for them."
  - "{subject} seems to disagree with its documentation now and then."
  - "I tried the branch and got an odd answer from {subject}."
  - "Support has a ticket about {subject}; no error, but the result looked off."

junior:
  convinced: ["Oh, good catch! I'll merge that.", "Thanks, I'd never have seen that. Merging."]
  doubtful: ["Sorry, I don't follow yet.", "I'm not sure that I understand."]
collaborative:
  convinced: ["That holds up. Happy to merge it.", "Agreed, and thanks for the evidence."]
  doubtful: ["You may be right, but I can't tell yet.", "Let's pin this down a little more."]
defensive:
  convinced: ["Fine. I can't argue with that.", "All right, I'll take the change."]
  doubtful: ["It works on my machine.", "I tested this carefully, and I'm not persuaded."]
