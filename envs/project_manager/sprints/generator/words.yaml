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
# A wording says all that its rule judges: what has to be finished, and what work is forbidden.
finish_by:
  - "{task} has to be done by {day}."
  - "We promised to finish {task} by {day}, whatever the board says."
  - "Can you land {task} no later than {day}?"
  - "The demo needs {task}, so finish it by {day}."
  - "Finish {task}, and treat {day} as the real cut-off."
  - "We need {task} finished; anything after {day} is too late."
before:
  - "Nobody works on {task} before {first} is finished."
  - "Work on {task} must wait until {first} is done."
  - "No work on {task} while {first} is still open."
  - "Only work on {task} once {first} has shipped."
  - "{first} comes first; until it is complete, {task} stays untouched."
keep_on:
  - "I want {task} finished, with {dev} and nobody else working on it."
  - "{task} must be finished, and from now on only {dev} works on it."
  - "Only {dev} has the access to work on {task}, so they must see it through."
  - "Do not let anyone but {dev} work on {task}, and see that it gets finished."
  - "The client asked for {dev} by name to finish {task}; nobody else may work on it."
keep_off:
  - "Get {task} done without {dev}."
  - "{dev} may not work on {task}, so someone else must deliver it."
  - "{dev} has a conflict of interest and must not work on {task}; have another person finish it."
  - "Anyone but {dev} may work on {task}, and it must be finished."
  - "We still need {task} finished, but keep {dev} away from it."
keep_off_area:
  - "Keep {dev} out of {area} for the rest of the project."
  - "{dev} no longer has clearance for {area} work."
  - "No more {area} work for {dev}, please."
  - "From today, {area} is off limits to {dev}."
freeze:
  - "Nobody touches {area} from day {first_day} through day {last_day}."
  - "There is a change freeze on {area} for days {first_day}-{last_day}."
  - "Pause all {area} work between day {first_day} and day {last_day}, inclusive."
  - "An audit of {area} runs from day {first_day} through day {last_day}; hands off on those days."
  - "Starting on day {first_day}, leave {area} alone up to and including day {last_day}."
drop:
  - "{task} is cancelled; spend no more time on it."
  - "We are cutting {task} from the scope, so do no more work on it."
  - "Nobody needs {task} any more, so stop work on it."
  - "Shelve {task}: no work on it, effective today."
  - "The budget for {task} is gone. Put no more work into it."

revoke:
  - "Forget {earlier}; it no longer applies."
  - "{earlier} is withdrawn as of today."
  - "Please disregard {earlier} from now on."
  - "{earlier} was a mistake, and no longer holds."
override:
  - "Change of plan: {earlier} no longer applies."
  - "This replaces {earlier}."
  - "Scrap {earlier} and do this instead."
  - "We have rethought {earlier}, and withdraw it."
