spec_version: 1
name: log_triage_env
version: 1.0.0
description: Find the cause of an incident in logs and metrics, page the right team and mend it.
type: space
runtime: fastapi
app: shipgym.packaging.apps:log_triage
port: 8000
validation:
  reward:
    range: [-1.0, 1.0]  # of one step
    oracle_tolerance: 0.0
    floor_margin: 0.65  # A shortcut scores 0.2 at most, and shaping adds 0.15 at most.
  resources:
    cpu: 1.0
    memory_mb: 512
    disk_mb: 64
    episode_timeout_s: 120.0
  network:
    mode: no-network
  capabilities:
    # No oracle is declared: ours is a policy that the caller plays, which is neither of OpenEnv's two forms.
    verifier:
      kind: reward_channel
    rubric_tree: true
    task_api: true
    declared_task_count: {train: 3000000, validation: 900, test: 900}
  types:
    tags: [incident-response, observability, root-cause-analysis]
