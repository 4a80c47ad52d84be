PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
VENV := .venv
BIN := $(VENV)/bin
WEB := $(VENV)/web-installed
TOOLS := $(VENV)/tools-installed
MODELS_VENV := .venv-models
MODELS := $(MODELS_VENV)/installed
PIP := -m pip install --quiet --disable-pip-version-check -r
INSTALL := $(BIN)/python $(PIP)

.PHONY: run test test-models lint programs bench messages

run: $(WEB)
	@$(BIN)/python -m arena serve --demo --host $(HOST) --port $(PORT)

test: lint programs
	$(BIN)/python -m pytest -q -n 2 --ignore tests/models
	$(BIN)/python checks.py --web

test-models: $(MODELS)
	$(MODELS_VENV)/bin/python -m pytest -q tests/models

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

programs: $(TOOLS)
	$(BIN)/python -m tools.chromium
	$(BIN)/python -m tools.postgres
	$(BIN)/python -m tools.argdown_parser

bench: $(TOOLS)
	$(BIN)/python -m benchmarks

messages: $(TOOLS)
	$(BIN)/python -m tools.messages

$(WEB): requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) requirements.txt
	@touch $@

$(TOOLS): requirements-dev.txt $(WEB)
	$(INSTALL) requirements-dev.txt
	@touch $@

$(MODELS): requirements-models.txt requirements.txt
	$(PYTHON) -m venv $(MODELS_VENV)
	$(MODELS_VENV)/bin/python $(PIP) requirements-models.txt
	@touch $@
