PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
VENV := .venv
BIN := $(VENV)/bin
WEB := $(VENV)/web-installed
TOOLS := $(VENV)/tools-installed
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -r

.PHONY: run test lint chromium bench messages

run: $(WEB)
	@$(BIN)/python -m arena serve --demo --host $(HOST) --port $(PORT)

test: lint chromium
	$(BIN)/python -m pytest -q -n 2
	$(BIN)/python checks.py --web

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

chromium: $(TOOLS)
	$(BIN)/python -m tools.chromium

bench:
	$(PYTHON) -m benchmarks

messages: $(TOOLS)
	$(BIN)/python -m tools.messages

$(WEB): requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) requirements.txt
	@touch $@

$(TOOLS): requirements-dev.txt $(WEB)
	$(INSTALL) requirements-dev.txt
	@touch $@
