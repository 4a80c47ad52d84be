PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
MODULE ?= arena/core/paging.py
TESTS ?= tests/core/test_paging.py -k 'not postgres'
QUICK := $(addprefix tests/,core features scaffold secretary released) $(wildcard tests/test_*.py)
VENV := .venv
BIN := $(VENV)/bin
WEB := $(VENV)/web-installed
TOOLS := $(VENV)/tools-installed
MUTATION := $(VENV)/mutation-installed
MUTANTS := build/mutants
MODELS_VENV := .venv-models
MODELS := $(MODELS_VENV)/installed
PIP := -m pip install --quiet --disable-pip-version-check -r
INSTALL := $(BIN)/python $(PIP)

.PHONY: run quick test test-models lint programs bytecode bench messages mutate floors

run: $(WEB)
	@$(BIN)/python -m arena serve --demo --host $(HOST) --port $(PORT)

quick: lint bytecode
	$(BIN)/python -m pytest -q -n 2 -k 'not postgres' $(QUICK)

test: lint programs bytecode
	$(BIN)/python -m pytest -q -n 2 --ignore tests/models
	ARENA_CHROMIUM="$$($(BIN)/python -m tools.chromium)" $(BIN)/python checks.py --web --browser

# Beside `make test`, these give way to it. PyTorch's threads must not spin while they wait.
test-models: $(MODELS) bytecode
	OMP_WAIT_POLICY=PASSIVE PYTHONDONTWRITEBYTECODE= nice -n 3 $(MODELS_VENV)/bin/python -m pytest -q tests/models

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

programs: $(TOOLS)
	$(BIN)/python -m tools.chromium
	$(BIN)/python -m tools.postgres
	$(BIN)/python -m tools.argdown_parser

# Under PYTHONDONTWRITEBYTECODE, every process that a test starts would compile Arena again.
bytecode:
	$(PYTHON) -m compileall -q arena tools

floors: $(TOOLS)
	$(BIN)/python -m tools.postgres
	$(BIN)/python -m tools.floors

bench: $(TOOLS)
	$(BIN)/python -m benchmarks

messages: $(TOOLS)
	$(BIN)/python -m tools.messages

# Cosmic Ray edits the source in place, so it gets a copy.
mutate: export PATH := $(abspath $(BIN)):$(PATH)
mutate: $(MUTATION)
	rm -rf $(MUTANTS) && mkdir -p $(MUTANTS)
	git ls-files --cached --others --exclude-standard | tar -cf - -T - | tar -xf - -C $(MUTANTS)
	sed -e "s|MODULE|$(MODULE)|" -e "s|TESTS|$(TESTS)|" tools/cosmic-ray.toml > $(MUTANTS)/run.toml
	cd $(MUTANTS) && cosmic-ray baseline run.toml && cosmic-ray init run.toml session.db \
		&& cr-filter-operators session.db run.toml && cosmic-ray exec run.toml session.db \
		&& cr-report --surviving-only --show-diff session.db

$(WEB): requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) requirements.txt
	@touch $@

$(TOOLS): requirements-dev.txt $(WEB)
	$(INSTALL) requirements-dev.txt
	@touch $@

$(MUTATION): requirements-mutation.txt $(TOOLS)
	$(INSTALL) requirements-mutation.txt
	@touch $@

# Most of PyTorch and Transformers is never imported, so the rest is compiled on first use.
$(MODELS): requirements-models.txt requirements.txt
	$(PYTHON) -m venv $(MODELS_VENV)
	$(MODELS_VENV)/bin/python $(PIP) requirements-models.txt --no-compile
	@touch $@
