PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
TOOLS := $(VENV)/installed

.PHONY: run test lint bench messages

run:
	@rm -f demo.db demo.db-wal demo.db-shm
	@$(PYTHON) -m arena demo --db demo.db

test: lint
	$(BIN)/python -m pytest -q -n 2
	$(BIN)/python checks.py

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench:
	$(PYTHON) -m benchmarks

messages: $(TOOLS)
	$(BIN)/python -m tools.messages

$(TOOLS): requirements-dev.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
