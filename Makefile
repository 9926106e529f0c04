PYTHON ?= python3
PYTHONS := 3.11 3.12 3.13 3.14 3.15
PYTHON_VERSION = $(shell $(PYTHON) -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null)
WRONG_PYTHON = Harmonies needs Python $(firstword $(PYTHONS)) to $(lastword $(PYTHONS)), \
	but $(PYTHON) is $(or $(PYTHON_VERSION),missing). Name another, as in `make run PYTHON=python3.13`
BIN := .venv/bin
# Prefix for commands that need Node: the one on PATH, or else conda-forge's.
WITH_NODE = PATH="$$(dirname "$$($(CURDIR)/$(BIN)/python $(CURDIR)/tests/support/tools.py node nodejs)"):$$PATH"
# What running needs, and with it the tools of tests and checks.
RUNNABLE := .venv/runnable
INSTALLED := .venv/installed
# tests/conftest.py puts the files in order.
PYTEST := $(BIN)/pytest -q --dist loadfile --no-loadscope-reorder
# The tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

# The files in make/ add their own prerequisites to `test` and `lint`.
.PHONY: run test test-long lint constraints
.DEFAULT_GOAL := run

run: $(RUNNABLE)
	@exec $(BIN)/harmonies serve $(ARGS)

# A third process uses the two cores while another waits for a clock or a server.
test: $(INSTALLED)
	$(PYTEST) -n 3 -m 'not long' $(ARGS)

test-long: $(INSTALLED)
	$(PYTEST) -n 2 -m long $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins the versions that the virtual environment holds now. Pins that depend on the Python stay.
constraints:
	pins="$$(grep ';' constraints.txt; $(BIN)/pip freeze --exclude-editable \
		$$(sed -n 's/\(.*\)==.*;.*/--exclude \1/p' constraints.txt))" && echo "$$pins" > constraints.txt

$(RUNNABLE): pyproject.toml constraints.txt
	$(if $(filter $(PYTHONS),$(PYTHON_VERSION)),,$(error $(WRONG_PYTHON)))
	@echo "Installing into .venv"
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	$(BIN)/harmonies warm-up
	@touch $@

$(INSTALLED): $(RUNNABLE)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

include $(wildcard make/*.mk)
