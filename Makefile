PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
TRAINERS := .venv-trainers
VERIFIERS := .venv-verifiers
LOWEST := .venv-lowest
# Between them, these use every library that pyproject.toml requires.
LOWEST_TESTS := tests/analysis tests/packaging tests/released tests/shipping/test_declarations.py \
	tests/code_review/test_concurrency_scheduler.py tests/code_review/test_linter.py \
	tests/code_review/test_sandbox_limits.py tests/log_triage/test_outage_queries.py \
	tests/project_manager/test_routes.py tests/project_manager/test_solving.py \
	tests/rollouts/test_models.py tests/serving/test_access.py tests/serving/test_guards.py
COMPILE := $(BIN)/uv pip compile --universal --python-version 3.11 --generate-hashes --no-header --no-annotate --quiet

.PHONY: demo test test-slow test-corpus test-lowest test-shipping test-training test-verifiers train-example lint bench clients manifests lock

demo: $(INSTALLED)
	$(BIN)/shipgym demo

test: $(INSTALLED)
	$(BIN)/pytest -n 2 $(ARGS)

test-slow: $(INSTALLED)
	$(BIN)/pytest -n 2 -m slow $(ARGS)

test-corpus: $(INSTALLED)
	$(BIN)/shipgym corpus fetch
	$(BIN)/shipgym corpus play --every 100

test-lowest: $(LOWEST)/.installed
	$(LOWEST)/bin/pytest -n 2 $(LOWEST_TESTS) $(ARGS)

test-shipping: $(INSTALLED)
	$(BIN)/pytest -m shipping -rs --durations 10 tests/shipping $(ARGS)

test-training: $(TRAINERS)/.installed
	$(TRAINERS)/bin/pytest -rs tests/trainers $(ARGS)

test-verifiers: $(VERIFIERS)/.installed
	VF_EVAL=$(abspath $(VERIFIERS))/bin/vf-eval $(BIN)/pytest -n 2 -m verifiers tests/bridges $(ARGS)

train-example: $(TRAINERS)/.installed
	$(TRAINERS)/bin/python examples/train_starter.py $(or $(ARGS),log_triage)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED)
	$(BIN)/shipgym corpus fetch
	set -e; for script in benchmarks/[a-z]*.py; do $(BIN)/python $$script; done

clients: $(INSTALLED)
	$(BIN)/shipgym clients

manifests: $(INSTALLED)
	$(BIN)/python -m shipgym.packaging.checkout

# The images' locks follow the development lock, so they hold the versions that are tested.
lock: $(INSTALLED)
	$(COMPILE) pyproject.toml --extra dev -o requirements/dev.txt
	set -e; for wanted in src/shipgym/serving/requirements.in $(wildcard envs/*/requirements.in); do \
		$(COMPILE) $$wanted --constraint requirements/dev.txt -o $${wanted%.in}.txt; done

$(INSTALLED): pyproject.toml requirements/dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --require-hashes --no-deps -r requirements/dev.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

# The oldest release of each library that pyproject.toml allows. The test tools may not raise any of them.
$(LOWEST)/.installed: $(INSTALLED)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(LOWEST) --resolution lowest-direct --editable ".[codegen,solve]"
	$(BIN)/uv pip freeze --quiet --python $(LOWEST) --exclude-editable > $(LOWEST)/versions.txt
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(LOWEST) --constraint $(LOWEST)/versions.txt \
		docker hypothesis psutil pytest pytest-timeout pytest-xdist schemathesis tokenizers
	touch $@

# Torch and Ray are large, so they get an environment of their own. pip picks the machine's build of torch.
$(TRAINERS)/.installed: $(INSTALLED)
	$(PYTHON) -m venv $(TRAINERS)
	$(TRAINERS)/bin/python -m pip install --quiet torch==2.13.0
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(TRAINERS) --editable ".[ray,train]" \
		hypothesis pytest pytest-timeout
	touch $@

# verifiers and OpenEnv cannot be installed together.
$(VERIFIERS)/.installed: $(INSTALLED)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(VERIFIERS)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(VERIFIERS) "verifiers>=0.4,<0.5"
	$(BIN)/uv pip install --quiet --python $(VERIFIERS) --no-deps --editable .
	touch $@
