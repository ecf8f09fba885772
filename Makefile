PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST = $(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal

.PHONY: run test sweeps lint faults bench constraints

run: $(VENV)/.installed
	@$(BIN)/musterroll serve $(if $(filter-out 0,$(LAN)),--lan) $(if $(PORT),--port $(PORT))

test: $(VENV)/.installed-dev
	$(PYTEST) -m "not sweep" $(ARGS)

# Every route's permissions, junk in every field, axe on every page, and the quick faults.
sweeps: $(VENV)/.installed-dev
	$(PYTEST) -m sweep $(ARGS)

# Minutes each. They need Linux, and PostgreSQL's server programs for its share.
faults: $(VENV)/.installed-dev
	FAULTS=full $(BIN)/pytest tests/faults --capture no --verbose $(ARGS)

bench: $(VENV)/.installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

lint: export MUSTERROLL_HOME = $(VENV)/lint-home
lint: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIN)/musterroll check --fail-level WARNING
	$(BIN)/musterroll makemigrations --check --dry-run

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear build/constraints
	build/constraints/bin/pip install --quiet --editable '.[dev]'
	build/constraints/bin/pip freeze --exclude-editable > constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Muster Roll needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Muster Roll into $(VENV) ..."
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Muster Roll and its test tools into $(VENV) ..."
	@$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.installed
