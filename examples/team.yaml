developers:
  - {id: dev1, name: Ada, skill: backend, capacity: 8}
  - {id: dev2, name: Zoë, skill: frontend, capacity: 8, productivity: 1.2}
  - {id: dev3, name: Omar, skill: fullstack, capacity: 8}
absences:
  - {dev_id: dev2, day_start: 7, day_end: 8, reason: conference}
