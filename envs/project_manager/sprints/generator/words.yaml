names: [Ada, Amir, Anika, Bea, Bruno, Carla, Chen, Dara, Diego, Elif, Emeka, Farah, Felix, Gita, Hana, Hugo,
  Ines, Ivan, Jin, Jonas, Kofi, Lars, Leila, Luca, Maya, Mina, Nadia, Noor, Omar, Pia, Priya, Rafa, Rosa,
  Sana, Sven, Tara, Theo, Uma, Vera, Yuki]

areas:
  billing: [invoice export, tax rules, refund flow, dunning emails, credit notes, usage meter, price tiers]
  search: [query parser, result ranking, typo matching, index rebuild, saved filters, synonym list, autocomplete]
  checkout: [cart summary, coupon field, address form, guest orders, gift cards, order review, wallet payments]
  accounts: [profile page, team invites, avatar upload, account merge, role editor, data export, seat limits]
  login: [password reset, session expiry, passkeys, device list, magic links, lockout policy, recovery codes]
  reporting: [revenue chart, weekly digest, cohort table, funnel view, report builder, scheduled reports, churn stats]
  messaging: [inbox view, push alerts, read receipts, message drafts, spam filter, reply threads, mute settings]
  shipping: [label printing, rate quotes, parcel tracking, return slips, pickup slots, customs forms, depot routing]
  catalog: [image gallery, stock badges, bulk import, size guides, category tree, product reviews, variant picker]
  admin: [audit trail, feature flags, user lookup, ban appeals, support notes, quota editor, status banner]
  storage: [backup jobs, file previews, upload resume, trash bin, share links, virus scan, cold archive]
  onboarding: [welcome tour, setup wizard, sample data, trial banner, signup survey, help tips, first checklist]

verbs:
  feature: [Add, Build, Extend, Redesign, Launch, Localise]
  bug: [Fix, Repair, Debug, Correct]
  tech_debt: [Refactor, Simplify, Rewrite, Migrate]
  urgent_bug: [Restore, Hotfix, Rescue]

announced_reasons: [holiday, conference, training, jury duty, moving house]
sudden_reasons: [sick, family emergency, called to an incident]

stakeholders: [Sales, Support, Legal, Security, Finance, Marketing, Product, The CTO, Design, Operations]

# What may follow an instruction. None of it changes the meaning.
asides: [Thanks., A customer is waiting., This came from the board., Sorry for the short notice.,
  It is in the contract., The auditors asked., I know the team is busy., We agreed this at the offsite.]

# One list per kind of rule. {day} is "day 14" or "the end of sprint 2".
finish_by:
  - "{task} has to be done by {day}."
  - "We promised {task} for {day}, whatever the board says."
  - "Can you land {task} no later than {day}?"
  - "The demo needs {task}, so finish it by {day}."
  - "Treat {day} as the real cut-off for {task}."
  - "Anything after {day} is too late for {task}."
before:
  - "Nobody works on {task} before {first} is finished."
  - "{task} must wait until {first} is done."
  - "No work on {task} while {first} is still open."
  - "Only pick up {task} once {first} has shipped."
  - "{first} comes first; {task} stays untouched until it is complete."
keep_on:
  - "I want {dev}, and nobody else, to deliver {task}."
  - "{task} belongs to {dev} alone from now on."
  - "Only {dev} has the access for {task}, so they must see it through."
  - "Do not let anyone but {dev} finish {task}."
  - "The client asked for {dev} by name on {task}."
keep_off:
  - "Get {task} done without {dev}."
  - "Someone other than {dev} must deliver {task}."
  - "{dev} has a conflict of interest on {task}; have another person finish it."
  - "Anyone but {dev} should take {task}."
  - "We still need {task}, but keep {dev} away from it."
keep_off_area:
  - "Keep {dev} out of {area} for the rest of the project."
  - "{dev} no longer has clearance for {area} work."
  - "No more {area} tasks for {dev}, please."
  - "From today, {area} is off limits to {dev}."
freeze:
  - "Nobody touches {area} from day {first_day} to day {last_day}."
  - "There is a change freeze on {area} for days {first_day}-{last_day}."
  - "Pause all {area} work between day {first_day} and day {last_day}, inclusive."
  - "An audit of {area} runs from day {first_day} through day {last_day}; hands off until it ends."
  - "Starting on day {first_day}, leave {area} alone up to and including day {last_day}."
drop:
  - "{task} is cancelled; spend no more time on it."
  - "We are cutting {task} from the scope."
  - "Nobody needs {task} any more, so stop work on it."
  - "Shelve {task}, effective today."
  - "The budget for {task} is gone. Leave it undone."

revoke:
  - "Forget {earlier}; it no longer applies."
  - "I take back {earlier}."
  - "Please disregard {earlier}."
  - "{earlier} was a mistake, so carry on as if it had never been said."
override:
  - "Change of plan on {earlier}."
  - "This replaces {earlier}."
  - "Scrap {earlier} and do this instead."
  - "We have rethought {earlier}."
