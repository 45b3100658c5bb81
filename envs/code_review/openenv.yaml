spec_version: 1
name: code_review_env
version: 1.0.0
description: Find, prove and fix the bug in a pull request, and convince its author.
type: space
runtime: fastapi
app: shipgym.packaging.apps:code_review
port: 8000
validation:
  reward:
    range: [-1.0, 1.0]  # of one step
    oracle_tolerance: 0.0
    floor_margin: 0.65  # A shortcut scores 0.2 at most, and shaping adds 0.15 at most.
  resources:
    cpu: 1.0
    memory_mb: 1024
    disk_mb: 384
    episode_timeout_s: 300.0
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
    tags: [swe, code-review, tool-use]
