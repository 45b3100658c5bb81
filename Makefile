PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
COMPILE := $(BIN)/uv pip compile --universal --python-version 3.11 --generate-hashes --no-header --no-annotate --quiet

.PHONY: demo test test-shipping lint bench clients manifests lock

demo: $(INSTALLED)
	$(BIN)/shipgym demo

test: $(INSTALLED)
	$(BIN)/pytest -n 2 $(ARGS)

test-shipping: $(INSTALLED)
	$(BIN)/pytest -m shipping -rs --durations 10 tests/shipping $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED)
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
