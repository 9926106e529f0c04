PYTHON ?= python3
BIN := .venv/bin
# Prefix for commands that need Node: the one on PATH, or else conda-forge's.
WITH_NODE = PATH="$$(dirname "$$($(CURDIR)/$(BIN)/python $(CURDIR)/tests/support/tools.py node nodejs)"):$$PATH"
# What running needs, and with it the tools of tests and checks.
RUNNABLE := .venv/runnable
INSTALLED := .venv/installed

# The files in make/ add their own prerequisites to `test` and `lint`.
.PHONY: run test lint constraints
.DEFAULT_GOAL := run

run: $(RUNNABLE)
	@exec $(BIN)/harmonies serve $(ARGS)

test: $(INSTALLED)
	$(BIN)/pytest -q -n 2 --dist loadfile $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins the versions that the virtual environment holds now.
constraints:
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(RUNNABLE): pyproject.toml constraints.txt
	@echo "Installing into .venv"
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	$(BIN)/harmonies warm-up
	@touch $@

$(INSTALLED): $(RUNNABLE)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

include $(wildcard make/*.mk)
