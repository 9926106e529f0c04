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
PYTEST := $(BIN)/pytest -q -n 2 --dist loadfile
# With these, `make test` would take more than a quarter of an hour on two slow cores.
LONG_TESTS := $(addprefix tests/, \
	bot/test_training.py \
	contract/test_checks.py contract/test_clients.py contract/test_schemathesis.py \
	deploy/test_alerts_fire.py deploy/test_chart_installs.py \
	faults/test_chaos.py faults/test_failovers.py faults/test_layouts.py \
	faults/test_private_redis.py faults/test_supervisor.py \
	storage/test_connecting.py \
	web/test_behind_nginx.py web/test_people.py web/test_screens.py web/test_telling.py)

# The files in make/ add their own prerequisites to `test` and `lint`.
.PHONY: run test test-long lint constraints
.DEFAULT_GOAL := run

run: $(RUNNABLE)
	@exec $(BIN)/harmonies serve $(ARGS)

test: $(INSTALLED)
	$(PYTEST) $(addprefix --ignore=,$(LONG_TESTS)) $(ARGS)

test-long: $(INSTALLED)
	$(PYTEST) $(LONG_TESTS) $(ARGS)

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
