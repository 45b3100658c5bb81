scenarios:
  checkout_launch:
    description: Ship the new checkout in two sprints.
    num_sprints: 2
    developers:
      - {id: dev1, name: Ada, skill: backend, capacity: 8}
      - {id: dev2, name: Zoë, skill: frontend, capacity: 8, productivity: 1.2}
    tasks:
      - {id: T01, name: Payments API, task_type: feature, priority: 1, effort: 6, required_skill: backend, deadline: 8}
      - {id: T02, name: Cart page, task_type: feature, priority: 2, effort: 7, required_skill: frontend, deadline: 10}
      - id: T03
        name: Receipts
        task_type: feature
        priority: 3
        effort: 5
        required_skill: frontend
        sprint: 2
        deadline_day: 16
        depends_on: [T01]
    absences:
      - {dev_id: dev2, day_start: 7, day_end: 8, reason: conference}
    instructions:
      - {id: I01, release_day: 3, text: The cart must ship this sprint., target_sprint: 1, affects_tasks: [T02]}
