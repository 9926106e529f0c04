PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run test lint constraints

run: $(INSTALLED)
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

$(INSTALLED): pyproject.toml constraints.txt
	@echo "Installing into .venv"
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

include $(wildcard make/*.mk)
